# mypy: ignore-errors
from cotile.v1 import access_pb2 as _access_pb2
from cotile.v1 import map_pb2 as _map_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ChangeMember(_message.Message):
    __slots__ = ["access", "role"]
    class Access(_message.Message):
        __slots__ = ["maps"]
        MAPS_FIELD_NUMBER: _ClassVar[int]
        maps: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, maps: _Optional[_Iterable[str]] = ...) -> None: ...
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    access: ChangeMember.Access
    role: _access_pb2.Member.Role
    def __init__(self, role: _Optional[_Union[_access_pb2.Member.Role, str]] = ..., access: _Optional[_Union[ChangeMember.Access, _Mapping]] = ...) -> None: ...

class CreateInvitation(_message.Message):
    __slots__ = ["expires_ms", "map", "never_expires", "role"]
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    NEVER_EXPIRES_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    expires_ms: int
    map: str
    never_expires: bool
    role: _access_pb2.Member.Role
    def __init__(self, role: _Optional[_Union[_access_pb2.Member.Role, str]] = ..., map: _Optional[str] = ..., expires_ms: _Optional[int] = ..., never_expires: bool = ...) -> None: ...

class CreateMap(_message.Message):
    __slots__ = ["fill", "isometric", "name", "size", "tile"]
    FILL_FIELD_NUMBER: _ClassVar[int]
    ISOMETRIC_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    fill: str
    isometric: bool
    name: str
    size: _map_pb2.Size
    tile: _map_pb2.Size
    def __init__(self, name: _Optional[str] = ..., size: _Optional[_Union[_map_pb2.Size, _Mapping]] = ..., tile: _Optional[_Union[_map_pb2.Size, _Mapping]] = ..., fill: _Optional[str] = ..., isometric: bool = ...) -> None: ...

class CreateMember(_message.Message):
    __slots__ = ["name", "role"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    name: str
    role: _access_pb2.Member.Role
    def __init__(self, name: _Optional[str] = ..., role: _Optional[_Union[_access_pb2.Member.Role, str]] = ...) -> None: ...

class CreateProject(_message.Message):
    __slots__ = ["empty", "name", "tile"]
    EMPTY_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    empty: bool
    name: str
    tile: _map_pb2.Size
    def __init__(self, name: _Optional[str] = ..., tile: _Optional[_Union[_map_pb2.Size, _Mapping]] = ..., empty: bool = ...) -> None: ...

class CreateToken(_message.Message):
    __slots__ = ["name"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class Credential(_message.Message):
    __slots__ = ["created_ms", "current", "id", "kind", "name", "token"]
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    BROWSER: Credential.Kind
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TOKEN: Credential.Kind
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    created_ms: int
    current: bool
    id: int
    kind: Credential.Kind
    name: str
    token: str
    def __init__(self, id: _Optional[int] = ..., kind: _Optional[_Union[Credential.Kind, str]] = ..., name: _Optional[str] = ..., created_ms: _Optional[int] = ..., current: bool = ..., token: _Optional[str] = ...) -> None: ...

class CredentialList(_message.Message):
    __slots__ = ["credentials"]
    CREDENTIALS_FIELD_NUMBER: _ClassVar[int]
    credentials: _containers.RepeatedCompositeFieldContainer[Credential]
    def __init__(self, credentials: _Optional[_Iterable[_Union[Credential, _Mapping]]] = ...) -> None: ...

class FormatList(_message.Message):
    __slots__ = ["exports", "map_extensions", "upload_extensions"]
    class Export(_message.Message):
        __slots__ = ["extension", "label", "name", "takes_layer", "takes_version"]
        EXTENSION_FIELD_NUMBER: _ClassVar[int]
        LABEL_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        TAKES_LAYER_FIELD_NUMBER: _ClassVar[int]
        TAKES_VERSION_FIELD_NUMBER: _ClassVar[int]
        extension: str
        label: str
        name: str
        takes_layer: bool
        takes_version: bool
        def __init__(self, name: _Optional[str] = ..., label: _Optional[str] = ..., extension: _Optional[str] = ..., takes_version: bool = ..., takes_layer: bool = ...) -> None: ...
    EXPORTS_FIELD_NUMBER: _ClassVar[int]
    MAP_EXTENSIONS_FIELD_NUMBER: _ClassVar[int]
    UPLOAD_EXTENSIONS_FIELD_NUMBER: _ClassVar[int]
    exports: _containers.RepeatedCompositeFieldContainer[FormatList.Export]
    map_extensions: _containers.RepeatedScalarFieldContainer[str]
    upload_extensions: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, exports: _Optional[_Iterable[_Union[FormatList.Export, _Mapping]]] = ..., map_extensions: _Optional[_Iterable[str]] = ..., upload_extensions: _Optional[_Iterable[str]] = ...) -> None: ...

class ImageInfo(_message.Message):
    __slots__ = ["id", "size"]
    ID_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    id: str
    size: _map_pb2.Size
    def __init__(self, id: _Optional[str] = ..., size: _Optional[_Union[_map_pb2.Size, _Mapping]] = ...) -> None: ...

class Imported(_message.Message):
    __slots__ = ["map", "warnings"]
    MAP_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    map: MapInfo
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, map: _Optional[_Union[MapInfo, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class Invitation(_message.Message):
    __slots__ = ["code", "expires_ms", "id", "map", "role"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    code: str
    expires_ms: int
    id: int
    map: str
    role: _access_pb2.Member.Role
    def __init__(self, id: _Optional[int] = ..., role: _Optional[_Union[_access_pb2.Member.Role, str]] = ..., map: _Optional[str] = ..., expires_ms: _Optional[int] = ..., code: _Optional[str] = ...) -> None: ...

class InvitationList(_message.Message):
    __slots__ = ["invitations"]
    INVITATIONS_FIELD_NUMBER: _ClassVar[int]
    invitations: _containers.RepeatedCompositeFieldContainer[Invitation]
    def __init__(self, invitations: _Optional[_Iterable[_Union[Invitation, _Mapping]]] = ...) -> None: ...

class Join(_message.Message):
    __slots__ = ["code", "cookie", "device", "name", "password"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    COOKIE_FIELD_NUMBER: _ClassVar[int]
    DEVICE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PASSWORD_FIELD_NUMBER: _ClassVar[int]
    code: str
    cookie: bool
    device: str
    name: str
    password: str
    def __init__(self, code: _Optional[str] = ..., name: _Optional[str] = ..., password: _Optional[str] = ..., device: _Optional[str] = ..., cookie: bool = ...) -> None: ...

class LibraryUses(_message.Message):
    __slots__ = ["sprites", "terrains", "tilesets", "types"]
    class Maps(_message.Message):
        __slots__ = ["names"]
        NAMES_FIELD_NUMBER: _ClassVar[int]
        names: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...
    class SpritesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: LibraryUses.Maps
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[LibraryUses.Maps, _Mapping]] = ...) -> None: ...
    class TerrainsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: LibraryUses.Maps
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[LibraryUses.Maps, _Mapping]] = ...) -> None: ...
    class TilesetsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: LibraryUses.Maps
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[LibraryUses.Maps, _Mapping]] = ...) -> None: ...
    class TypesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: LibraryUses.Maps
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[LibraryUses.Maps, _Mapping]] = ...) -> None: ...
    SPRITES_FIELD_NUMBER: _ClassVar[int]
    TERRAINS_FIELD_NUMBER: _ClassVar[int]
    TILESETS_FIELD_NUMBER: _ClassVar[int]
    TYPES_FIELD_NUMBER: _ClassVar[int]
    sprites: _containers.MessageMap[str, LibraryUses.Maps]
    terrains: _containers.MessageMap[str, LibraryUses.Maps]
    tilesets: _containers.MessageMap[str, LibraryUses.Maps]
    types: _containers.MessageMap[str, LibraryUses.Maps]
    def __init__(self, terrains: _Optional[_Mapping[str, LibraryUses.Maps]] = ..., sprites: _Optional[_Mapping[str, LibraryUses.Maps]] = ..., tilesets: _Optional[_Mapping[str, LibraryUses.Maps]] = ..., types: _Optional[_Mapping[str, LibraryUses.Maps]] = ...) -> None: ...

class MapFiles(_message.Message):
    __slots__ = ["paths"]
    PATHS_FIELD_NUMBER: _ClassVar[int]
    paths: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, paths: _Optional[_Iterable[str]] = ...) -> None: ...

class MapInfo(_message.Message):
    __slots__ = ["bounds", "id", "modified_ms", "name", "revision", "tile"]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    MODIFIED_MS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    bounds: _map_pb2.Rect
    id: int
    modified_ms: int
    name: str
    revision: int
    tile: _map_pb2.Size
    def __init__(self, name: _Optional[str] = ..., bounds: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., tile: _Optional[_Union[_map_pb2.Size, _Mapping]] = ..., revision: _Optional[int] = ..., modified_ms: _Optional[int] = ..., id: _Optional[int] = ...) -> None: ...

class MapList(_message.Message):
    __slots__ = ["maps", "projects"]
    MAPS_FIELD_NUMBER: _ClassVar[int]
    PROJECTS_FIELD_NUMBER: _ClassVar[int]
    maps: _containers.RepeatedCompositeFieldContainer[MapInfo]
    projects: _containers.RepeatedCompositeFieldContainer[MapInfo]
    def __init__(self, maps: _Optional[_Iterable[_Union[MapInfo, _Mapping]]] = ..., projects: _Optional[_Iterable[_Union[MapInfo, _Mapping]]] = ...) -> None: ...

class MapName(_message.Message):
    __slots__ = ["name"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class MemberList(_message.Message):
    __slots__ = ["members"]
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    members: _containers.RepeatedCompositeFieldContainer[_access_pb2.Member]
    def __init__(self, members: _Optional[_Iterable[_Union[_access_pb2.Member, _Mapping]]] = ...) -> None: ...

class NewMember(_message.Message):
    __slots__ = ["member", "token"]
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    member: _access_pb2.Member
    token: str
    def __init__(self, member: _Optional[_Union[_access_pb2.Member, _Mapping]] = ..., token: _Optional[str] = ...) -> None: ...

class NewPassword(_message.Message):
    __slots__ = ["password"]
    PASSWORD_FIELD_NUMBER: _ClassVar[int]
    password: str
    def __init__(self, password: _Optional[str] = ...) -> None: ...

class ObjectList(_message.Message):
    __slots__ = ["more", "objects"]
    MORE_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    more: bool
    objects: _containers.RepeatedCompositeFieldContainer[_map_pb2.Object]
    def __init__(self, objects: _Optional[_Iterable[_Union[_map_pb2.Object, _Mapping]]] = ..., more: bool = ...) -> None: ...

class ProblemList(_message.Message):
    __slots__ = ["abridged", "problems"]
    class Problem(_message.Message):
        __slots__ = ["cell", "layer", "map", "message", "object", "terrain", "tileset", "type"]
        CELL_FIELD_NUMBER: _ClassVar[int]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        MAP_FIELD_NUMBER: _ClassVar[int]
        MESSAGE_FIELD_NUMBER: _ClassVar[int]
        OBJECT_FIELD_NUMBER: _ClassVar[int]
        TERRAIN_FIELD_NUMBER: _ClassVar[int]
        TILESET_FIELD_NUMBER: _ClassVar[int]
        TYPE_FIELD_NUMBER: _ClassVar[int]
        cell: _map_pb2.Point
        layer: int
        map: str
        message: str
        object: int
        terrain: int
        tileset: int
        type: int
        def __init__(self, map: _Optional[str] = ..., message: _Optional[str] = ..., object: _Optional[int] = ..., cell: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., layer: _Optional[int] = ..., terrain: _Optional[int] = ..., tileset: _Optional[int] = ..., type: _Optional[int] = ...) -> None: ...
    ABRIDGED_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    abridged: bool
    problems: _containers.RepeatedCompositeFieldContainer[ProblemList.Problem]
    def __init__(self, problems: _Optional[_Iterable[_Union[ProblemList.Problem, _Mapping]]] = ..., abridged: bool = ...) -> None: ...

class SignIn(_message.Message):
    __slots__ = ["code", "cookie", "device", "password", "token"]
    class Password(_message.Message):
        __slots__ = ["name", "password"]
        NAME_FIELD_NUMBER: _ClassVar[int]
        PASSWORD_FIELD_NUMBER: _ClassVar[int]
        name: str
        password: str
        def __init__(self, name: _Optional[str] = ..., password: _Optional[str] = ...) -> None: ...
    CODE_FIELD_NUMBER: _ClassVar[int]
    COOKIE_FIELD_NUMBER: _ClassVar[int]
    DEVICE_FIELD_NUMBER: _ClassVar[int]
    PASSWORD_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    code: str
    cookie: bool
    device: str
    password: SignIn.Password
    token: str
    def __init__(self, code: _Optional[str] = ..., password: _Optional[_Union[SignIn.Password, _Mapping]] = ..., token: _Optional[str] = ..., device: _Optional[str] = ..., cookie: bool = ...) -> None: ...

class SignInLink(_message.Message):
    __slots__ = ["code", "expires_ms"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    code: str
    expires_ms: int
    def __init__(self, code: _Optional[str] = ..., expires_ms: _Optional[int] = ...) -> None: ...

class Trash(_message.Message):
    __slots__ = ["entries"]
    class Entry(_message.Message):
        __slots__ = ["deleted_ms", "id", "map"]
        DELETED_MS_FIELD_NUMBER: _ClassVar[int]
        ID_FIELD_NUMBER: _ClassVar[int]
        MAP_FIELD_NUMBER: _ClassVar[int]
        deleted_ms: int
        id: int
        map: MapInfo
        def __init__(self, id: _Optional[int] = ..., map: _Optional[_Union[MapInfo, _Mapping]] = ..., deleted_ms: _Optional[int] = ...) -> None: ...
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[Trash.Entry]
    def __init__(self, entries: _Optional[_Iterable[_Union[Trash.Entry, _Mapping]]] = ...) -> None: ...
