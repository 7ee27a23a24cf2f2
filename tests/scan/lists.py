"""Pairing lists for the tests."""


def trf(*players):
    """Each player is a name, a rating and the columns of the rounds."""
    lines = ["012 Spring Open", f"{'132':91}25/03/31  25/04/01"]
    for number, (name, rating, rounds) in enumerate(players, 1):
        lines.append(f"{f'001 {number:4} m    {name:33} {rating:4} GER':91}{rounds}")
    return "\n".join(lines) + "\n"
