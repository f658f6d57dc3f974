"""Draw docs/curves.svg from the results of `python -m training.baselines knill` and `uptake`."""

import json
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

PANELS = {
    "fluent": "Transcripts, disfluencies removed",
    "as spoken": "Transcripts as spoken",
    "recognised": "Audio, heard by Vosk alone",
}


def main() -> None:
    ours, theirs = (json.loads(Path(f"runs/{name}.json").read_text()) for name in ("uptake", "knill"))
    figure = Figure((10, 3.5), layout="constrained")
    for axes, (name, title) in zip(figure.subplots(1, 3, sharey=True), PANELS.items(), strict=True):
        systems = {
            "Uptake": ours[name],
            "BiLSTM, fine-tuned": theirs[f"fine-tuned, {name}"],
            "BiLSTM, written text": theirs[f"written text, {name}"],
        }
        for (label, result), colour in zip(systems.items(), ("#0b6b6b", "#e59b1c", "#9aa3a7"), strict=True):
            precision, recall = zip(*(point for point in result["curve"] if point[1] >= 0.02), strict=True)
            axes.plot(recall, precision, color=colour, label=label)
        axes.set(title=title, xlabel="Recall", xlim=(0, 0.8), ylim=(0, 1))
        axes.grid(alpha=0.25)
    figure.axes[0].set_ylabel("Precision")
    figure.axes[-1].legend()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "uptake"}):
        figure.savefig("docs/curves.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
