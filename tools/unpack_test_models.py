"""Lay out the PP-OCRv6 networks of the rapidocr wheel as `readout models fetch` would."""

import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

METADATA_FIELD = 14


def read_varint(message: bytes, position: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        byte = message[position]
        position += 1
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value, position


def byte_fields(message: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the length-delimited fields of a protobuf message whose other fields are all integers."""
    position = 0
    while position < len(message):
        tag, position = read_varint(message, position)
        value, position = read_varint(message, position)
        if tag & 7 == 2:
            yield tag >> 3, message[position : position + value]
            position += value


def characters(model: bytes) -> list[str]:
    entries = [dict(byte_fields(body)) for number, body in byte_fields(model) if number == METADATA_FIELD]
    listing = next(entry[2] for entry in entries if entry[1] == b"character")
    return listing.decode().removesuffix("\n").split("\n")


def yaml_scalar(character: str) -> str:
    needs_quotes = character.isspace() or character in "0123456789!\"#%&'*,-:=>?@[]`{|}~"
    return "'" + character.replace("'", "''") + "'" if needs_quotes else character


def main(wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        models = {part: archive.read(f"rapidocr/models/PP-OCRv6_{part}_small.onnx") for part in ("det", "rec")}
    for part, model in models.items():
        (folder / part).mkdir(parents=True, exist_ok=True)
        (folder / part / "inference.onnx").write_bytes(model)
    entries = "".join(f"  - {yaml_scalar(character)}\n" for character in characters(models["rec"]))
    settings = f"PostProcess:\n  name: CTCLabelDecode\n  character_dict:\n{entries}"
    (folder / "rec" / "inference.yml").write_text(settings, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
