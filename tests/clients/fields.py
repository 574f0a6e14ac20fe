"""Check that the Kotlin, Swift and C# models have every field of every schema.

usage: fields.py DOCUMENT FOLDER

FOLDER holds one generated client for each generator, under that generator's name.
"""

import re
import sys
from pathlib import Path

import yaml

# Each generator's file extension, and how its models spell a field's name on the wire.
GENERATORS = {
    "kotlin": ("kt", r'@Json\(name = "(\w+)"\)'),
    "swift6": ("swift", r'(?m)^ +case (?:\S+ = ")?(\w+)"?$'),
    "csharp": ("cs", r'\[JsonPropertyName\("(\w+)"\)\]'),
}


def main(document: str, folder: str) -> None:
    schemas = yaml.safe_load(Path(document).read_bytes())["components"]["schemas"]
    for generator, (extension, field) in GENERATORS.items():
        for name, schema in schemas.items():
            [model] = Path(folder, generator).glob(f"**/[Mm]odel*/{name}.{extension}")
            found = set(re.findall(field, model.read_text(encoding="utf-8")))
            if differing := found ^ set(schema["properties"]):
                sys.exit(f"{model} and its schema differ in {sorted(differing)}")
        print(f"{generator} has every field of {len(schemas)} schemas")


if __name__ == "__main__":
    main(*sys.argv[1:])
