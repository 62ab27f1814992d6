"""Records the reference implementations' token ids and log-probabilities, for the Go code to match.

Run it with the checkpoint's folder, which `darn doctor` prints. It needs `transformers`.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer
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


def main() -> None:
    folder = Path(sys.argv[1])
    probe = (MODELS / "probe.txt").read_text(encoding="utf-8")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True
    encoded = [{"text": text, "ids": tokenizer.encode(text).ids} for text in [*TEXTS, probe]]

    ids = torch.tensor([[START, *tokenizer.encode(probe).ids]])
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    with torch.no_grad():
        logprobs = model(ids).logits[0, :-1].log_softmax(-1).gather(1, ids[0, 1:, None])[:, 0]
    rounded = [round(value, 4) for value in logprobs.tolist()]
    (MODELS / "probe.json").write_text(json.dumps(rounded) + "\n", encoding="utf-8")
    (MODELS / "testdata" / "tokens.json").write_text(json.dumps(encoded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
