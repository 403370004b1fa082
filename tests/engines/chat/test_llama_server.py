"""A real llama.cpp server. Its model writes no Arabic, so the document shows what the checks do."""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_TENSORS = {
    "model.embed_tokens": "token_embd", "model.norm": "output_norm", "model.layers": "blk",
    "input_layernorm": "attn_norm", "post_attention_layernorm": "ffn_norm",
    "self_attn.o_proj": "attn_output", "self_attn.q_proj": "attn_q", "self_attn.k_proj": "attn_k",
    "self_attn.v_proj": "attn_v", "mlp.gate_proj": "ffn_gate", "mlp.up_proj": "ffn_up",
    "mlp.down_proj": "ffn_down",
}  # fmt: skip
PAPER = r"""\documentclass{article}
\begin{document}
Let $f$ be a \emph{bounded} map on the unit disk. Then $f(0) < 1$ in this case.
\end{document}
"""


def write_gguf(folder, path):
    """The makers publish this model only in the transformers format."""
    from safetensors.torch import load_file

    gguf = pytest.importorskip("gguf")

    config, tokeniser = (
        json.loads((folder / f"{n}.json").read_bytes()) for n in ("config", "tokenizer")
    )
    writer, heads = gguf.GGUFWriter(path, "llama"), config["num_attention_heads"]
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    words = sorted(tokeniser["model"]["vocab"], key=tokeniser["model"]["vocab"].get)
    writer.add_token_list(words)
    special = {token["content"] for token in tokeniser["added_tokens"]}
    writer.add_token_types([3 if word in special else 1 for word in words])
    writer.add_token_merges(tokeniser["model"]["merges"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template("chatml")
    for name, tensor in load_file(folder / "model.safetensors").items():
        if "q_proj" in name or "k_proj" in name:  # llama.cpp pairs the rotated dimensions otherwise
            halves = tensor.reshape(-1, 2, config["hidden_size"] // heads // 2, tensor.shape[1])
            tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
        for theirs, ours in _TENSORS.items():
            name = name.replace(theirs, ours)
        writer.add_tensor(name, (tensor.half() if tensor.dim() > 1 else tensor.float()).numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture
def llama_url(tmp_path):
    if not (program := os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")):
        pytest.skip("llama.cpp's llama-server is not installed")
    pytest.importorskip("torch", reason="the neural extra is not installed")
    from huggingface_hub import hf_hub_download

    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        folder = Path(hf_hub_download(MODEL, name)).parent
    write_gguf(folder, model := tmp_path / "model.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        program,
        "-m",
        model,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        "4096",
        "-t",
        "1",
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            while not is_ready(port):
                assert server.poll() is None
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_ready(port):
    try:
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.mark.skipif(not shutil.which("lualatex"), reason="TeX is not installed")
def test_a_document_comes_out_whole_and_compiles(llama_url, en_ar, tarjam, workdir, tmp_path):
    (paper := tmp_path / "paper.tex").write_text(PAPER)
    chat = "--engine", "chat", "--chat-url", llama_url, "--chat-model", "smol"
    result = tarjam("translate", paper, "--pdf", "--workdir", workdir, *chat)
    assert result.status == 0, result.err
    assert "was given 2 sentences" in result.err and " 0 requests" not in result.err
    written = (tmp_path / "paper.ar.tex").read_text(encoding="utf-8")
    assert "$f(0) < 1$" in written and "محدود" in written and "bounded" not in written
    assert (tmp_path / "paper.ar.pdf").stat().st_size
