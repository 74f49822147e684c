"""inspect, as far as dataclasses and typing use it. The real one brings ast, dis and tokenize."""


def get_annotations(cls: type) -> dict[str, object]:
    return dict(vars(cls).get("__annotations__", {}))


def signature(function: object) -> object:
    """Dataclasses ask only in order to make up a docstring, and accept a refusal."""
    raise ValueError("this runtime keeps no signatures")


def getattr_static(instance: object, name: str) -> object:
    for owner in (instance, *type(instance).__mro__):
        if name in getattr(owner, "__dict__", ()):
            return vars(owner)[name]
    raise AttributeError(name)
