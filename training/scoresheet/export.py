"""Write the trained recogniser as ONNX."""

from __future__ import annotations

import argparse
from pathlib import Path

import torch

from movetext.vision.scoresheet.cells.alphabet import CELL_HEIGHT, CELL_WIDTH

from .network import Recogniser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--reader", action="store_true", help="the reader, not the scout")
    options = parser.parse_args()
    model = Recogniser(wide=options.reader).eval()
    model.load_state_dict(torch.load(options.work / ("reader.pt" if options.reader else "weights.pt")))
    outputs = ["characters", "marks", "features"]
    torch.onnx.export(
        model,
        (torch.zeros(2, 1, CELL_HEIGHT, CELL_WIDTH),),
        options.model,
        input_names=["ink"],
        output_names=outputs,
        dynamic_axes={"ink": {0: "batch", 3: "width"}}
        | {name: {0: "batch", 1: "frames"} for name in outputs},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
