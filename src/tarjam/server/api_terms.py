"""Routes for a system's own glossary."""

from dataclasses import asdict

from fastapi import APIRouter, Request

from tarjam.server import shapes
from tarjam.server.served import Served

router = APIRouter(prefix="/terms", tags=["Glossary"])


@router.get("")
def list_terms(request: Request, system: str | None = None) -> list[shapes.Term]:
    """List the terms that were typed here or learned from corrections, in alphabetical order."""
    served: Served = request.app.state.systems.served(system)
    served.settle()
    return [shapes.Term(**asdict(term)) for _, term in sorted(served.terms.latest().items())]


@router.put("", status_code=204)
def save_term(request: Request, new: shapes.NewTerm) -> None:
    """Add, change, switch off or delete a term. It is on the disk when answered."""
    served: Served = request.app.state.systems.served(new.system)
    translation = new.translation and " ".join(new.translation.split())
    served.choose_term(" ".join(new.source.split()), translation, new.active, new.author)
