"""The steps that a text was read as."""


def read_as(result):
    return sorted(step for line in result.restated for step in line.read if step[0] != "#")
