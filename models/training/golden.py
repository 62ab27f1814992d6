"""Records the reference implementations' token ids and log-probabilities, for the Go code to match.

It does so for the backbone, and for a tiny checkpoint of each family that may write patches. Run it with
the backbone's folder, which `darn doctor` prints. It needs `transformers`.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers
from transformers import AutoModelForCausalLM

MODELS = Path(__file__).resolve().parents[1]
START = 0

TEXTS = [
    "",
    "int main() {\n\treturn 0;\n}\n",
    "for(i=0;i<n;i++)\r\n    sum+=a[i];\r\n\r\n",
    "x =  10;   y = 3.25e-4;\n        z = 0x1F;  \n 7",
    "if (a)   \n\n\n  \t  b();      ",
    "don't can't I'LL we've it's 'x' ''s",
    "// café, naïve, 数据, Привет, 😀👍🏽\n",
    "a\u00a0b\u2003\u2003c\u0085d\u2028e\x0bf\x0cg\x1ch",
    "x² + ½ = ٣٤ Ⅷ",
    'puts("<|endoftext|> <|im_start|> <mask> <repo_name>");',
    "\x00\x04\x06\x13 \x7f",
    "a" * 301 + " " * 77 + "=" * 133,
    "aaaa aaaaa lllll ----- ))))) \\\\\\\\\\",
]
PROBE = (MODELS / "probe.txt").read_text(encoding="utf-8")
WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}%s"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def tiny_tokenizer(family: str) -> Tokenizer:
    """Learns a few merges, and splits text as the family's real tokenizers do."""
    if family == "llama2":
        tokenizer = Tokenizer(models.BPE(byte_fallback=True))
        tokenizer.normalizer = normalizers.Replace(" ", "▁")
        special, alphabet = ["<s>", *(f"<0x{byte:02X}>" for byte in range(256))], []
    else:
        tokenizer = Tokenizer(models.BPE(ignore_merges=family == "llama3"))
        split = pre_tokenizers.Split(Regex(WORDS % ("{1,3}" if family == "llama3" else "")), "isolated")
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([split, pre_tokenizers.ByteLevel(False, use_regex=False)])
        special, alphabet = ["<|endoftext|>"], pre_tokenizers.ByteLevel.alphabet()
        special += ["<|fim_prefix|>", "<|fim_middle|>", "<|fim_suffix|>"] if family == "qwen2" else []
    trainer = trainers.BpeTrainer(vocab_size=512, special_tokens=special, initial_alphabet=alphabet)
    tokenizer.train_from_iterator([*TEXTS[:6], *PROBE.splitlines(keepends=True)], trainer)
    described = json.loads(tokenizer.to_str())
    described["added_tokens"] = [t for t in described["added_tokens"] if not t["content"].startswith("<0x")]
    return Tokenizer.from_str(json.dumps(described))


def record(checkpoint: Path, tokens: Path, answers: Path) -> None:
    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    tokenizer.encode_special_tokens = True
    encoded = [{"text": text, "ids": tokenizer.encode(text).ids} for text in [*TEXTS, PROBE]]

    ids = torch.tensor([[START, *tokenizer.encode(PROBE).ids]])
    model = AutoModelForCausalLM.from_pretrained(checkpoint, dtype=torch.float32)
    with torch.no_grad():
        logprobs = model(ids).logits[0, :-1].log_softmax(-1).gather(1, ids[0, 1:, None])[:, 0]
    answers.write_text(json.dumps([round(value, 4) for value in logprobs.tolist()]) + "\n", encoding="utf-8")
    tokens.write_text(json.dumps(encoded) + "\n", encoding="utf-8")


def main() -> None:
    record(Path(sys.argv[1]), MODELS / "testdata" / "tokens.json", MODELS / "probe.json")
    for family in ["qwen2", "llama3", "llama2"]:
        folder = MODELS / "testdata" / family
        tiny_tokenizer(family).save(str(folder / "tokenizer.json"), pretty=False)
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(folder, scratch, dirs_exist_ok=True)
            subprocess.run(["go", "run", "./cmd/darn-lab", "randomise", scratch], cwd=MODELS.parent, check=True)
            record(Path(scratch), folder / "tokens.json", folder / "probe.json")


if __name__ == "__main__":
    main()
