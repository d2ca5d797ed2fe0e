"""One line for each figure."""


def row(work, ours, yardstick, figure, target, met):
    print(
        f"| {work} | {ours} | {yardstick} | {figure} | {target} | {'yes' if met else 'NO'} |",
        flush=True,
    )


def heading():
    print("| Work | Knockhouse | Yardstick | Result | Target | Met |\n|---|---|---|---|---|---|")
