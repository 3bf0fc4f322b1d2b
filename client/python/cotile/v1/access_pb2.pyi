# mypy: ignore-errors
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Member(_message.Message):
    __slots__ = ["ended_invitations", "has_password", "id", "maps", "name", "only_map", "projects", "revoked", "rights", "role", "usage"]
    class Right(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Usage(_message.Message):
        __slots__ = ["limit", "limit_ms", "stored_bytes"]
        LIMIT_FIELD_NUMBER: _ClassVar[int]
        LIMIT_MS_FIELD_NUMBER: _ClassVar[int]
        STORED_BYTES_FIELD_NUMBER: _ClassVar[int]
        limit: str
        limit_ms: int
        stored_bytes: int
        def __init__(self, stored_bytes: _Optional[int] = ..., limit: _Optional[str] = ..., limit_ms: _Optional[int] = ...) -> None: ...
    ADMIN: Member.Role
    BACK_UP: Member.Right
    BOT: Member.Role
    CREATE_MAPS: Member.Right
    DELETE_MAPS: Member.Right
    EDIT: Member.Right
    EDITOR: Member.Role
    ENDED_INVITATIONS_FIELD_NUMBER: _ClassVar[int]
    HAS_PASSWORD_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IMPORT_ARCHIVES: Member.Right
    LIFT_LOCKS: Member.Right
    MANAGE_MEMBERS: Member.Right
    MANAGE_TRASH: Member.Right
    MAPS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ONLY_MAP_FIELD_NUMBER: _ClassVar[int]
    PROJECTS_FIELD_NUMBER: _ClassVar[int]
    READ: Member.Right
    READ_METRICS: Member.Right
    RENAME_MAPS: Member.Right
    REVERT_OTHERS: Member.Right
    REVOKED_FIELD_NUMBER: _ClassVar[int]
    RIGHTS_FIELD_NUMBER: _ClassVar[int]
    RIGHT_UNSPECIFIED: Member.Right
    ROLE_FIELD_NUMBER: _ClassVar[int]
    ROLE_UNSPECIFIED: Member.Role
    UPLOAD_IMAGES: Member.Right
    USAGE_FIELD_NUMBER: _ClassVar[int]
    VIEWER: Member.Role
    ended_invitations: _containers.RepeatedScalarFieldContainer[int]
    has_password: bool
    id: int
    maps: _containers.RepeatedScalarFieldContainer[int]
    name: str
    only_map: int
    projects: _containers.RepeatedScalarFieldContainer[int]
    revoked: bool
    rights: _containers.RepeatedScalarFieldContainer[Member.Right]
    role: Member.Role
    usage: Member.Usage
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., role: _Optional[_Union[Member.Role, str]] = ..., only_map: _Optional[int] = ..., revoked: bool = ..., maps: _Optional[_Iterable[int]] = ..., has_password: bool = ..., usage: _Optional[_Union[Member.Usage, _Mapping]] = ..., ended_invitations: _Optional[_Iterable[int]] = ..., rights: _Optional[_Iterable[_Union[Member.Right, str]]] = ..., projects: _Optional[_Iterable[int]] = ...) -> None: ...

class Refusal(_message.Message):
    __slots__ = ["code", "message", "plain_message", "step"]
    class Code(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    ALREADY_EXISTS: Refusal.Code
    CHANGED: Refusal.Code
    CODE_FIELD_NUMBER: _ClassVar[int]
    CODE_UNSPECIFIED: Refusal.Code
    FORBIDDEN: Refusal.Code
    INVALID: Refusal.Code
    IN_USE: Refusal.Code
    LOCKED: Refusal.Code
    MALFORMED: Refusal.Code
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    NOTHING_TO_DO: Refusal.Code
    NOT_FOUND: Refusal.Code
    OUT_OF_BOUNDS: Refusal.Code
    PLAIN_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    TOO_LARGE: Refusal.Code
    UNAUTHENTICATED: Refusal.Code
    UNAVAILABLE: Refusal.Code
    code: Refusal.Code
    message: str
    plain_message: str
    step: int
    def __init__(self, code: _Optional[_Union[Refusal.Code, str]] = ..., message: _Optional[str] = ..., plain_message: _Optional[str] = ..., step: _Optional[int] = ...) -> None: ...
