"""Trains one classifier. `npm run train` prepares the inputs and calls this."""

import argparse
import random
from pathlib import Path

import torch

from .commitments import fit_encoder_commitments, fit_ngram_commitments, read_commitments
from .data import read_inputs
from .encoder import train_encoder
from .ngram import train_ngram

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("classifier", choices=["ngram", "encoder"])
parser.add_argument("--inputs", type=Path, required=True, help="the folder of exported conversations")
parser.add_argument("--out", type=Path, required=True, help="the folder to write the weights to")
parser.add_argument("--base", type=Path, help="the folder of the encoder's base model")
parser.add_argument("--refine", type=Path, help="the folder of an encoder to continue from")
parser.add_argument("--commitments", action="store_true", help="only refit those heads, in the weights in --out")
arguments = parser.parse_args()

random.seed(0)
torch.manual_seed(0)
if not arguments.commitments:
    names, conversations = read_inputs(arguments.inputs)
    validation = [each for each in conversations if each["source"] == "validation"]
    probe = [each for each in conversations if each["source"] == "probe"]
    training = [each for each in conversations if each["source"] not in ("validation", "probe")]
    arguments.out.mkdir(parents=True, exist_ok=True)
    if arguments.classifier == "ngram":
        train_ngram(names, training, validation, probe, arguments.out)
    else:
        train_encoder(names, training, validation, probe, arguments.out, arguments.base, arguments.refine)

if arguments.classifier == "ngram":
    fit_ngram_commitments(read_commitments(arguments.inputs), arguments.out)
else:
    fit_encoder_commitments(read_commitments(arguments.inputs), arguments.out, arguments.base)
