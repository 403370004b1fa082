"""Markdown, notebooks and HTML: prose among markup, replaced where it stands."""
