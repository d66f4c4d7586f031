"""Print the service's JSON as TypeScript types, so that `tsc` holds the web board to the protos."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from nippon.v1 import rules_pb2

_SCALARS = {FieldDescriptor.CPPTYPE_BOOL: "boolean", FieldDescriptor.CPPTYPE_STRING: "string"}
# The protos can't say that an answer always has a message, so those that it may lack are listed.
_LEFT_OUT = {"CitySlot.tile", "Status.next_scoring", "Turn.reward"}


def member(field: Any) -> str:
    named = field.message_type or field.enum_type
    kind = named.name if named else _SCALARS.get(field.cpp_type, "number")
    optional = field.containing_oneof or f"{field.containing_type.name}.{field.name}" in _LEFT_OUT
    return f"{field.name}{'?' if optional else ''}: {kind}{'[]' if field.is_repeated else ''};"


def declarations(file: Any) -> Iterator[str]:
    for name, enum in file.enum_types_by_name.items():
        yield f"type {name} = {' | '.join(repr(value.name) for value in enum.values)};"
    for name, message in file.message_types_by_name.items():
        yield f"interface {name} {{ {' '.join(map(member, message.fields))} }}"
    for service in file.services_by_name.values():
        for method in service.methods:
            kinds = f"request: Sparse<{method.input_type.name}>; response: {method.output_type.name}"
            yield f'interface Calls {{ "{service.name}/{method.name}": {{ {kinds} }} }}'


def with_imports(file: Any) -> set[Any]:
    return {file}.union(*map(with_imports, file.dependencies))


if __name__ == "__main__":
    print("declare namespace Api {")
    print("type Sparse<T> = T extends object ? { [Key in keyof T]?: Sparse<T[Key]> } : T;")
    for each in sorted(with_imports(rules_pb2.DESCRIPTOR), key=lambda file: file.name):
        print(*declarations(each), sep="\n")
    print("}")
