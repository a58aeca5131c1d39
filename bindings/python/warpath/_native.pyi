from typing import Any

class Handle: ...

def call(index: int, handle: Handle | None, *values: object) -> Any: ...  # noqa: ANN401
