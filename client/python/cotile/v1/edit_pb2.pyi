# mypy: ignore-errors
from cotile.v1 import map_pb2 as _map_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AddLayer(_message.Message):
    __slots__ = ["base_terrain", "id", "kind", "name", "position", "style"]
    BASE_TERRAIN_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    STYLE_FIELD_NUMBER: _ClassVar[int]
    base_terrain: str
    id: int
    kind: _map_pb2.Layer.Kind
    name: str
    position: int
    style: StyleChange
    def __init__(self, name: _Optional[str] = ..., kind: _Optional[_Union[_map_pb2.Layer.Kind, str]] = ..., base_terrain: _Optional[str] = ..., style: _Optional[_Union[StyleChange, _Mapping]] = ..., position: _Optional[int] = ..., id: _Optional[int] = ...) -> None: ...

class AddPrefab(_message.Message):
    __slots__ = ["cells", "fragment", "name"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    FRAGMENT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    cells: _map_pb2.Rect
    fragment: Fragment
    name: str
    def __init__(self, name: _Optional[str] = ..., fragment: _Optional[_Union[Fragment, _Mapping]] = ..., cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ...) -> None: ...

class AddSprite(_message.Message):
    __slots__ = ["image", "name", "source"]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    image: str
    name: str
    source: _map_pb2.Rect
    def __init__(self, name: _Optional[str] = ..., image: _Optional[str] = ..., source: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ...) -> None: ...

class AddTerrain(_message.Message):
    __slots__ = ["background", "layer", "name", "sheet"]
    BACKGROUND_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    background: bool
    layer: str
    name: str
    sheet: SheetSource
    def __init__(self, name: _Optional[str] = ..., sheet: _Optional[_Union[SheetSource, _Mapping]] = ..., background: bool = ..., layer: _Optional[str] = ...) -> None: ...

class AddTileset(_message.Message):
    __slots__ = ["grid", "name", "source"]
    GRID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    grid: TileGrid
    name: str
    source: TilesetSource
    def __init__(self, name: _Optional[str] = ..., grid: _Optional[_Union[TileGrid, _Mapping]] = ..., source: _Optional[_Union[TilesetSource, _Mapping]] = ...) -> None: ...

class BakeSheet(_message.Message):
    __slots__ = ["map_tile", "source"]
    MAP_TILE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    map_tile: _map_pb2.Size
    source: SheetSource
    def __init__(self, source: _Optional[_Union[SheetSource, _Mapping]] = ..., map_tile: _Optional[_Union[_map_pb2.Size, _Mapping]] = ...) -> None: ...

class Begin(_message.Message):
    __slots__ = ["run", "spare"]
    RUN_FIELD_NUMBER: _ClassVar[int]
    SPARE_FIELD_NUMBER: _ClassVar[int]
    run: str
    spare: bool
    def __init__(self, run: _Optional[str] = ..., spare: bool = ...) -> None: ...

class Block(_message.Message):
    __slots__ = ["cells", "corner", "corners", "layer", "terrains", "width"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    CORNERS_FIELD_NUMBER: _ClassVar[int]
    CORNER_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    TERRAINS_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    cells: bool
    corner: _map_pb2.Point
    corners: _containers.RepeatedScalarFieldContainer[int]
    layer: str
    terrains: _containers.RepeatedScalarFieldContainer[str]
    width: int
    def __init__(self, layer: _Optional[str] = ..., corner: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., width: _Optional[int] = ..., terrains: _Optional[_Iterable[str]] = ..., corners: _Optional[_Iterable[int]] = ..., cells: bool = ...) -> None: ...

class ChangeData(_message.Message):
    __slots__ = ["change", "layer", "terrain", "tileset"]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    TERRAIN_FIELD_NUMBER: _ClassVar[int]
    TILESET_FIELD_NUMBER: _ClassVar[int]
    change: DataChange
    layer: str
    terrain: str
    tileset: str
    def __init__(self, layer: _Optional[str] = ..., terrain: _Optional[str] = ..., tileset: _Optional[str] = ..., change: _Optional[_Union[DataChange, _Mapping]] = ...) -> None: ...

class ChangeLayer(_message.Message):
    __slots__ = ["background_terrain", "hidden", "layer", "name", "position", "style"]
    BACKGROUND_TERRAIN_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    STYLE_FIELD_NUMBER: _ClassVar[int]
    background_terrain: str
    hidden: bool
    layer: str
    name: str
    position: int
    style: StyleChange
    def __init__(self, layer: _Optional[str] = ..., name: _Optional[str] = ..., position: _Optional[int] = ..., hidden: bool = ..., background_terrain: _Optional[str] = ..., style: _Optional[_Union[StyleChange, _Mapping]] = ...) -> None: ...

class ChangeObject(_message.Message):
    __slots__ = ["class_name", "flip_x", "flip_y", "height", "hidden", "id", "layer", "name", "points", "property_types", "remove_properties", "rotation", "set_properties", "stacking", "text", "width", "x", "y", "z"]
    class Stacking(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Points(_message.Message):
        __slots__ = ["points"]
        POINTS_FIELD_NUMBER: _ClassVar[int]
        points: _containers.RepeatedCompositeFieldContainer[_map_pb2.Vertex]
        def __init__(self, points: _Optional[_Iterable[_Union[_map_pb2.Vertex, _Mapping]]] = ...) -> None: ...
    class PropertyTypesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _map_pb2.PropertyType
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_map_pb2.PropertyType, _Mapping]] = ...) -> None: ...
    class SetPropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    BACK: ChangeObject.Stacking
    CLASS_NAME_FIELD_NUMBER: _ClassVar[int]
    FLIP_X_FIELD_NUMBER: _ClassVar[int]
    FLIP_Y_FIELD_NUMBER: _ClassVar[int]
    FRONT: ChangeObject.Stacking
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    PROPERTY_TYPES_FIELD_NUMBER: _ClassVar[int]
    REMOVE_PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SET_PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    STACKING_FIELD_NUMBER: _ClassVar[int]
    STAY: ChangeObject.Stacking
    TEXT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    class_name: str
    flip_x: bool
    flip_y: bool
    height: float
    hidden: bool
    id: int
    layer: int
    name: str
    points: ChangeObject.Points
    property_types: _containers.MessageMap[str, _map_pb2.PropertyType]
    remove_properties: _containers.RepeatedScalarFieldContainer[str]
    rotation: float
    set_properties: _containers.ScalarMap[str, str]
    stacking: ChangeObject.Stacking
    text: _map_pb2.Text
    width: float
    x: float
    y: float
    z: int
    def __init__(self, id: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ..., rotation: _Optional[float] = ..., flip_x: bool = ..., flip_y: bool = ..., name: _Optional[str] = ..., set_properties: _Optional[_Mapping[str, str]] = ..., remove_properties: _Optional[_Iterable[str]] = ..., class_name: _Optional[str] = ..., property_types: _Optional[_Mapping[str, _map_pb2.PropertyType]] = ..., points: _Optional[_Union[ChangeObject.Points, _Mapping]] = ..., text: _Optional[_Union[_map_pb2.Text, _Mapping]] = ..., z: _Optional[int] = ..., stacking: _Optional[_Union[ChangeObject.Stacking, str]] = ..., layer: _Optional[int] = ..., hidden: bool = ...) -> None: ...

class ChangeSprite(_message.Message):
    __slots__ = ["image", "name", "source", "sprite"]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SPRITE_FIELD_NUMBER: _ClassVar[int]
    image: str
    name: str
    source: _map_pb2.Rect
    sprite: str
    def __init__(self, sprite: _Optional[str] = ..., name: _Optional[str] = ..., image: _Optional[str] = ..., source: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ...) -> None: ...

class ChangeTerrain(_message.Message):
    __slots__ = ["name", "position", "sheet", "terrain"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    TERRAIN_FIELD_NUMBER: _ClassVar[int]
    name: str
    position: int
    sheet: SheetSource
    terrain: str
    def __init__(self, terrain: _Optional[str] = ..., name: _Optional[str] = ..., position: _Optional[int] = ..., sheet: _Optional[_Union[SheetSource, _Mapping]] = ...) -> None: ...

class ChangeTile(_message.Message):
    __slots__ = ["animation", "collision", "data", "tile"]
    class Animation(_message.Message):
        __slots__ = ["frames"]
        FRAMES_FIELD_NUMBER: _ClassVar[int]
        frames: _containers.RepeatedCompositeFieldContainer[_map_pb2.Tileset.Frame]
        def __init__(self, frames: _Optional[_Iterable[_Union[_map_pb2.Tileset.Frame, _Mapping]]] = ...) -> None: ...
    class Collision(_message.Message):
        __slots__ = ["shapes"]
        SHAPES_FIELD_NUMBER: _ClassVar[int]
        shapes: _containers.RepeatedCompositeFieldContainer[_map_pb2.Object]
        def __init__(self, shapes: _Optional[_Iterable[_Union[_map_pb2.Object, _Mapping]]] = ...) -> None: ...
    ANIMATION_FIELD_NUMBER: _ClassVar[int]
    COLLISION_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    animation: ChangeTile.Animation
    collision: ChangeTile.Collision
    data: DataChange
    tile: int
    def __init__(self, tile: _Optional[int] = ..., data: _Optional[_Union[DataChange, _Mapping]] = ..., animation: _Optional[_Union[ChangeTile.Animation, _Mapping]] = ..., collision: _Optional[_Union[ChangeTile.Collision, _Mapping]] = ...) -> None: ...

class ChangeTileset(_message.Message):
    __slots__ = ["grid", "name", "source", "tileset"]
    GRID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TILESET_FIELD_NUMBER: _ClassVar[int]
    grid: TileGrid
    name: str
    source: TilesetSource
    tileset: str
    def __init__(self, tileset: _Optional[str] = ..., name: _Optional[str] = ..., grid: _Optional[_Union[TileGrid, _Mapping]] = ..., source: _Optional[_Union[TilesetSource, _Mapping]] = ...) -> None: ...

class ChangeType(_message.Message):
    __slots__ = ["color", "fields", "flags", "name", "stored_as_int", "values"]
    class Values(_message.Message):
        __slots__ = ["values"]
        VALUES_FIELD_NUMBER: _ClassVar[int]
        values: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, values: _Optional[_Iterable[str]] = ...) -> None: ...
    COLOR_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    STORED_AS_INT_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    color: str
    fields: DataChange
    flags: bool
    name: str
    stored_as_int: bool
    values: ChangeType.Values
    def __init__(self, name: _Optional[str] = ..., fields: _Optional[_Union[DataChange, _Mapping]] = ..., color: _Optional[str] = ..., values: _Optional[_Union[ChangeType.Values, _Mapping]] = ..., flags: bool = ..., stored_as_int: bool = ...) -> None: ...

class Claim(_message.Message):
    __slots__ = ["cells", "layer", "note"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    cells: _map_pb2.Rect
    layer: str
    note: str
    def __init__(self, cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., layer: _Optional[str] = ..., note: _Optional[str] = ...) -> None: ...

class Condition(_message.Message):
    __slots__ = ["cells", "since"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    cells: _map_pb2.Rect
    since: int
    def __init__(self, cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., since: _Optional[int] = ...) -> None: ...

class DataChange(_message.Message):
    __slots__ = ["class_name", "property_types", "remove_properties", "set_properties"]
    class PropertyTypesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _map_pb2.PropertyType
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_map_pb2.PropertyType, _Mapping]] = ...) -> None: ...
    class SetPropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CLASS_NAME_FIELD_NUMBER: _ClassVar[int]
    PROPERTY_TYPES_FIELD_NUMBER: _ClassVar[int]
    REMOVE_PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    SET_PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    class_name: str
    property_types: _containers.MessageMap[str, _map_pb2.PropertyType]
    remove_properties: _containers.RepeatedScalarFieldContainer[str]
    set_properties: _containers.ScalarMap[str, str]
    def __init__(self, class_name: _Optional[str] = ..., set_properties: _Optional[_Mapping[str, str]] = ..., property_types: _Optional[_Mapping[str, _map_pb2.PropertyType]] = ..., remove_properties: _Optional[_Iterable[str]] = ...) -> None: ...

class DefineType(_message.Message):
    __slots__ = ["replace", "type"]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    replace: bool
    type: _map_pb2.TypeDefinition
    def __init__(self, type: _Optional[_Union[_map_pb2.TypeDefinition, _Mapping]] = ..., replace: bool = ...) -> None: ...

class Edit(_message.Message):
    __slots__ = ["add_layer", "add_prefab", "add_sprite", "add_terrain", "add_tileset", "begin", "block", "change_data", "change_layer", "change_object", "change_sprite", "change_terrain", "change_tile", "change_tileset", "change_type", "define_type", "end", "erase", "lock", "merge", "paint", "paste", "place", "redo", "remove_entry", "remove_layer", "remove_object", "rename_prefab", "resize", "restore", "revert", "scatter", "stamp", "undo", "unless_changed", "unlock"]
    ADD_LAYER_FIELD_NUMBER: _ClassVar[int]
    ADD_PREFAB_FIELD_NUMBER: _ClassVar[int]
    ADD_SPRITE_FIELD_NUMBER: _ClassVar[int]
    ADD_TERRAIN_FIELD_NUMBER: _ClassVar[int]
    ADD_TILESET_FIELD_NUMBER: _ClassVar[int]
    BEGIN_FIELD_NUMBER: _ClassVar[int]
    BLOCK_FIELD_NUMBER: _ClassVar[int]
    CHANGE_DATA_FIELD_NUMBER: _ClassVar[int]
    CHANGE_LAYER_FIELD_NUMBER: _ClassVar[int]
    CHANGE_OBJECT_FIELD_NUMBER: _ClassVar[int]
    CHANGE_SPRITE_FIELD_NUMBER: _ClassVar[int]
    CHANGE_TERRAIN_FIELD_NUMBER: _ClassVar[int]
    CHANGE_TILESET_FIELD_NUMBER: _ClassVar[int]
    CHANGE_TILE_FIELD_NUMBER: _ClassVar[int]
    CHANGE_TYPE_FIELD_NUMBER: _ClassVar[int]
    DEFINE_TYPE_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    ERASE_FIELD_NUMBER: _ClassVar[int]
    LOCK_FIELD_NUMBER: _ClassVar[int]
    MERGE_FIELD_NUMBER: _ClassVar[int]
    PAINT_FIELD_NUMBER: _ClassVar[int]
    PASTE_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    REDO_FIELD_NUMBER: _ClassVar[int]
    REMOVE_ENTRY_FIELD_NUMBER: _ClassVar[int]
    REMOVE_LAYER_FIELD_NUMBER: _ClassVar[int]
    REMOVE_OBJECT_FIELD_NUMBER: _ClassVar[int]
    RENAME_PREFAB_FIELD_NUMBER: _ClassVar[int]
    RESIZE_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    REVERT_FIELD_NUMBER: _ClassVar[int]
    SCATTER_FIELD_NUMBER: _ClassVar[int]
    STAMP_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    UNLESS_CHANGED_FIELD_NUMBER: _ClassVar[int]
    UNLOCK_FIELD_NUMBER: _ClassVar[int]
    add_layer: AddLayer
    add_prefab: AddPrefab
    add_sprite: AddSprite
    add_terrain: AddTerrain
    add_tileset: AddTileset
    begin: Begin
    block: Block
    change_data: ChangeData
    change_layer: ChangeLayer
    change_object: ChangeObject
    change_sprite: ChangeSprite
    change_terrain: ChangeTerrain
    change_tile: ChangeTile
    change_tileset: ChangeTileset
    change_type: ChangeType
    define_type: DefineType
    end: End
    erase: Stroke
    lock: Claim
    merge: Merge
    paint: Stroke
    paste: Paste
    place: Place
    redo: Redo
    remove_entry: RemoveEntry
    remove_layer: RemoveLayer
    remove_object: RemoveObject
    rename_prefab: RenamePrefab
    resize: Resize
    restore: Restore
    revert: Revert
    scatter: Scatter
    stamp: Stamp
    undo: Undo
    unless_changed: Condition
    unlock: Release
    def __init__(self, paint: _Optional[_Union[Stroke, _Mapping]] = ..., erase: _Optional[_Union[Stroke, _Mapping]] = ..., block: _Optional[_Union[Block, _Mapping]] = ..., stamp: _Optional[_Union[Stamp, _Mapping]] = ..., paste: _Optional[_Union[Paste, _Mapping]] = ..., place: _Optional[_Union[Place, _Mapping]] = ..., change_object: _Optional[_Union[ChangeObject, _Mapping]] = ..., remove_object: _Optional[_Union[RemoveObject, _Mapping]] = ..., begin: _Optional[_Union[Begin, _Mapping]] = ..., end: _Optional[_Union[End, _Mapping]] = ..., undo: _Optional[_Union[Undo, _Mapping]] = ..., redo: _Optional[_Union[Redo, _Mapping]] = ..., revert: _Optional[_Union[Revert, _Mapping]] = ..., add_terrain: _Optional[_Union[AddTerrain, _Mapping]] = ..., change_terrain: _Optional[_Union[ChangeTerrain, _Mapping]] = ..., add_sprite: _Optional[_Union[AddSprite, _Mapping]] = ..., add_layer: _Optional[_Union[AddLayer, _Mapping]] = ..., change_layer: _Optional[_Union[ChangeLayer, _Mapping]] = ..., remove_layer: _Optional[_Union[RemoveLayer, _Mapping]] = ..., resize: _Optional[_Union[Resize, _Mapping]] = ..., restore: _Optional[_Union[Restore, _Mapping]] = ..., lock: _Optional[_Union[Claim, _Mapping]] = ..., unlock: _Optional[_Union[Release, _Mapping]] = ..., change_sprite: _Optional[_Union[ChangeSprite, _Mapping]] = ..., add_tileset: _Optional[_Union[AddTileset, _Mapping]] = ..., change_tileset: _Optional[_Union[ChangeTileset, _Mapping]] = ..., change_tile: _Optional[_Union[ChangeTile, _Mapping]] = ..., define_type: _Optional[_Union[DefineType, _Mapping]] = ..., remove_entry: _Optional[_Union[RemoveEntry, _Mapping]] = ..., change_data: _Optional[_Union[ChangeData, _Mapping]] = ..., change_type: _Optional[_Union[ChangeType, _Mapping]] = ..., scatter: _Optional[_Union[Scatter, _Mapping]] = ..., add_prefab: _Optional[_Union[AddPrefab, _Mapping]] = ..., rename_prefab: _Optional[_Union[RenamePrefab, _Mapping]] = ..., merge: _Optional[_Union[Merge, _Mapping]] = ..., unless_changed: _Optional[_Union[Condition, _Mapping]] = ...) -> None: ...

class End(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Fragment(_message.Message):
    __slots__ = ["cells", "cut", "epoch", "objects", "outline", "tiles"]
    class Tiles(_message.Message):
        __slots__ = ["cells", "corners", "layer"]
        CELLS_FIELD_NUMBER: _ClassVar[int]
        CORNERS_FIELD_NUMBER: _ClassVar[int]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        cells: bytes
        corners: bytes
        layer: int
        def __init__(self, layer: _Optional[int] = ..., corners: _Optional[bytes] = ..., cells: _Optional[bytes] = ...) -> None: ...
    CELLS_FIELD_NUMBER: _ClassVar[int]
    CUT_FIELD_NUMBER: _ClassVar[int]
    EPOCH_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    OUTLINE_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    cells: _map_pb2.Rect
    cut: bool
    epoch: str
    objects: _containers.RepeatedCompositeFieldContainer[_map_pb2.Object]
    outline: _map_pb2.Outline
    tiles: _containers.RepeatedCompositeFieldContainer[Fragment.Tiles]
    def __init__(self, epoch: _Optional[str] = ..., outline: _Optional[_Union[_map_pb2.Outline, _Mapping]] = ..., cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., tiles: _Optional[_Iterable[_Union[Fragment.Tiles, _Mapping]]] = ..., objects: _Optional[_Iterable[_Union[_map_pb2.Object, _Mapping]]] = ..., cut: bool = ...) -> None: ...

class Merge(_message.Message):
    __slots__ = ["change"]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    change: int
    def __init__(self, change: _Optional[int] = ...) -> None: ...

class Paste(_message.Message):
    __slots__ = ["area", "first_id", "fragment", "layer", "open_layers", "prefab", "skip_empty", "to"]
    class Area(_message.Message):
        __slots__ = ["cells", "layer", "move"]
        CELLS_FIELD_NUMBER: _ClassVar[int]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        MOVE_FIELD_NUMBER: _ClassVar[int]
        cells: _map_pb2.Rect
        layer: str
        move: bool
        def __init__(self, cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., layer: _Optional[str] = ..., move: bool = ...) -> None: ...
    AREA_FIELD_NUMBER: _ClassVar[int]
    FIRST_ID_FIELD_NUMBER: _ClassVar[int]
    FRAGMENT_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    OPEN_LAYERS_FIELD_NUMBER: _ClassVar[int]
    PREFAB_FIELD_NUMBER: _ClassVar[int]
    SKIP_EMPTY_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    area: Paste.Area
    first_id: int
    fragment: Fragment
    layer: str
    open_layers: _containers.RepeatedScalarFieldContainer[int]
    prefab: str
    skip_empty: bool
    to: _map_pb2.Point
    def __init__(self, area: _Optional[_Union[Paste.Area, _Mapping]] = ..., fragment: _Optional[_Union[Fragment, _Mapping]] = ..., prefab: _Optional[str] = ..., to: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., skip_empty: bool = ..., layer: _Optional[str] = ..., first_id: _Optional[int] = ..., open_layers: _Optional[_Iterable[int]] = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ["class_name", "flip_x", "flip_y", "height", "id", "layer", "name", "points", "properties", "property_types", "rotation", "shape", "sprite", "text", "tile", "width", "x", "y"]
    class PropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class PropertyTypesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _map_pb2.PropertyType
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_map_pb2.PropertyType, _Mapping]] = ...) -> None: ...
    CLASS_NAME_FIELD_NUMBER: _ClassVar[int]
    FLIP_X_FIELD_NUMBER: _ClassVar[int]
    FLIP_Y_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    PROPERTY_TYPES_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SPRITE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    class_name: str
    flip_x: bool
    flip_y: bool
    height: float
    id: int
    layer: str
    name: str
    points: _containers.RepeatedCompositeFieldContainer[_map_pb2.Vertex]
    properties: _containers.ScalarMap[str, str]
    property_types: _containers.MessageMap[str, _map_pb2.PropertyType]
    rotation: float
    shape: _map_pb2.Object.Shape
    sprite: str
    text: _map_pb2.Text
    tile: int
    width: float
    x: float
    y: float
    def __init__(self, id: _Optional[int] = ..., layer: _Optional[str] = ..., sprite: _Optional[str] = ..., shape: _Optional[_Union[_map_pb2.Object.Shape, str]] = ..., tile: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ..., rotation: _Optional[float] = ..., flip_x: bool = ..., flip_y: bool = ..., name: _Optional[str] = ..., properties: _Optional[_Mapping[str, str]] = ..., class_name: _Optional[str] = ..., property_types: _Optional[_Mapping[str, _map_pb2.PropertyType]] = ..., points: _Optional[_Iterable[_Union[_map_pb2.Vertex, _Mapping]]] = ..., text: _Optional[_Union[_map_pb2.Text, _Mapping]] = ...) -> None: ...

class Redo(_message.Message):
    __slots__ = ["skip"]
    SKIP_FIELD_NUMBER: _ClassVar[int]
    skip: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, skip: _Optional[_Iterable[int]] = ...) -> None: ...

class Release(_message.Message):
    __slots__ = ["lock"]
    LOCK_FIELD_NUMBER: _ClassVar[int]
    lock: int
    def __init__(self, lock: _Optional[int] = ...) -> None: ...

class RemoveEntry(_message.Message):
    __slots__ = ["prefab", "sprite", "terrain", "tileset", "type"]
    PREFAB_FIELD_NUMBER: _ClassVar[int]
    SPRITE_FIELD_NUMBER: _ClassVar[int]
    TERRAIN_FIELD_NUMBER: _ClassVar[int]
    TILESET_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    prefab: str
    sprite: str
    terrain: str
    tileset: str
    type: str
    def __init__(self, terrain: _Optional[str] = ..., sprite: _Optional[str] = ..., tileset: _Optional[str] = ..., type: _Optional[str] = ..., prefab: _Optional[str] = ...) -> None: ...

class RemoveLayer(_message.Message):
    __slots__ = ["layer"]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    layer: str
    def __init__(self, layer: _Optional[str] = ...) -> None: ...

class RemoveObject(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class RenamePrefab(_message.Message):
    __slots__ = ["name", "prefab"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PREFAB_FIELD_NUMBER: _ClassVar[int]
    name: str
    prefab: str
    def __init__(self, prefab: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class Resize(_message.Message):
    __slots__ = ["bounds"]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    bounds: _map_pb2.Rect
    def __init__(self, bounds: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ...) -> None: ...

class Restore(_message.Message):
    __slots__ = ["revision", "version"]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    version: str
    def __init__(self, version: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class Revert(_message.Message):
    __slots__ = ["bring_back", "gesture", "run", "work"]
    class Since(_message.Message):
        __slots__ = ["member", "since_ms", "through"]
        MEMBER_FIELD_NUMBER: _ClassVar[int]
        SINCE_MS_FIELD_NUMBER: _ClassVar[int]
        THROUGH_FIELD_NUMBER: _ClassVar[int]
        member: str
        since_ms: int
        through: int
        def __init__(self, member: _Optional[str] = ..., since_ms: _Optional[int] = ..., through: _Optional[int] = ...) -> None: ...
    BRING_BACK_FIELD_NUMBER: _ClassVar[int]
    GESTURE_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    WORK_FIELD_NUMBER: _ClassVar[int]
    bring_back: bool
    gesture: int
    run: str
    work: Revert.Since
    def __init__(self, run: _Optional[str] = ..., gesture: _Optional[int] = ..., work: _Optional[_Union[Revert.Since, _Mapping]] = ..., bring_back: bool = ...) -> None: ...

class Scatter(_message.Message):
    __slots__ = ["density", "erase", "first_id", "flips", "items", "seed", "spacing", "stroke", "terrains"]
    class Item(_message.Message):
        __slots__ = ["sprite", "tile", "weight"]
        SPRITE_FIELD_NUMBER: _ClassVar[int]
        TILE_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        sprite: str
        tile: int
        weight: float
        def __init__(self, sprite: _Optional[str] = ..., tile: _Optional[int] = ..., weight: _Optional[float] = ...) -> None: ...
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    ERASE_FIELD_NUMBER: _ClassVar[int]
    FIRST_ID_FIELD_NUMBER: _ClassVar[int]
    FLIPS_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    STROKE_FIELD_NUMBER: _ClassVar[int]
    TERRAINS_FIELD_NUMBER: _ClassVar[int]
    density: float
    erase: bool
    first_id: int
    flips: bool
    items: _containers.RepeatedCompositeFieldContainer[Scatter.Item]
    seed: int
    spacing: float
    stroke: Stroke
    terrains: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, stroke: _Optional[_Union[Stroke, _Mapping]] = ..., items: _Optional[_Iterable[_Union[Scatter.Item, _Mapping]]] = ..., density: _Optional[float] = ..., spacing: _Optional[float] = ..., flips: bool = ..., terrains: _Optional[_Iterable[str]] = ..., seed: _Optional[int] = ..., first_id: _Optional[int] = ..., erase: bool = ...) -> None: ...

class SheetSource(_message.Message):
    __slots__ = ["at", "frame_ms", "frames", "image", "layout", "listed", "margin", "spacing", "tile", "variants"]
    class Layout(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    AT_FIELD_NUMBER: _ClassVar[int]
    BLOB: SheetSource.Layout
    BLOB_7X7: SheetSource.Layout
    DUAL_GRID: SheetSource.Layout
    EDGES: SheetSource.Layout
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    FRAME_MS_FIELD_NUMBER: _ClassVar[int]
    GRID: SheetSource.Layout
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    LISTED: SheetSource.Layout
    LISTED_FIELD_NUMBER: _ClassVar[int]
    LPC: SheetSource.Layout
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    NINE_FOUR: SheetSource.Layout
    RPG_MAKER: SheetSource.Layout
    RPG_MAKER_XP: SheetSource.Layout
    SPACING_FIELD_NUMBER: _ClassVar[int]
    STRIP: SheetSource.Layout
    TILESETTER_BLOB: SheetSource.Layout
    TILESETTER_WANG: SheetSource.Layout
    TILE_FIELD_NUMBER: _ClassVar[int]
    VARIANTS_FIELD_NUMBER: _ClassVar[int]
    WARCRAFT: SheetSource.Layout
    at: _map_pb2.Point
    frame_ms: int
    frames: int
    image: str
    layout: SheetSource.Layout
    listed: _map_pb2.Sheet
    margin: int
    spacing: int
    tile: _map_pb2.Size
    variants: int
    def __init__(self, image: _Optional[str] = ..., layout: _Optional[_Union[SheetSource.Layout, str]] = ..., margin: _Optional[int] = ..., spacing: _Optional[int] = ..., variants: _Optional[int] = ..., at: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., tile: _Optional[_Union[_map_pb2.Size, _Mapping]] = ..., frames: _Optional[int] = ..., frame_ms: _Optional[int] = ..., listed: _Optional[_Union[_map_pb2.Sheet, _Mapping]] = ...) -> None: ...

class Stamp(_message.Message):
    __slots__ = ["cell", "layer", "tiles", "width"]
    CELL_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    cell: _map_pb2.Point
    layer: str
    tiles: _containers.RepeatedScalarFieldContainer[int]
    width: int
    def __init__(self, layer: _Optional[str] = ..., cell: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., width: _Optional[int] = ..., tiles: _Optional[_Iterable[int]] = ...) -> None: ...

class Stroke(_message.Message):
    __slots__ = ["cell", "corner", "fill", "layer", "rect", "shape", "size", "terrain", "to"]
    class Shape(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    CELL_FIELD_NUMBER: _ClassVar[int]
    CIRCLE: Stroke.Shape
    CORNER_FIELD_NUMBER: _ClassVar[int]
    DIAMOND: Stroke.Shape
    FILL_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    RECT_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    SQUARE: Stroke.Shape
    TERRAIN_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    cell: _map_pb2.Point
    corner: _map_pb2.Point
    fill: _map_pb2.Point
    layer: str
    rect: _map_pb2.Rect
    shape: Stroke.Shape
    size: int
    terrain: str
    to: _map_pb2.Point
    def __init__(self, terrain: _Optional[str] = ..., layer: _Optional[str] = ..., cell: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., corner: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., rect: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., fill: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., size: _Optional[int] = ..., shape: _Optional[_Union[Stroke.Shape, str]] = ..., to: _Optional[_Union[_map_pb2.Point, _Mapping]] = ...) -> None: ...

class StyleChange(_message.Message):
    __slots__ = ["group", "image", "image_size", "listed_order", "offset_x", "offset_y", "opacity", "parallax_x", "parallax_y", "repeat_x", "repeat_y", "tint"]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    IMAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    LISTED_ORDER_FIELD_NUMBER: _ClassVar[int]
    OFFSET_X_FIELD_NUMBER: _ClassVar[int]
    OFFSET_Y_FIELD_NUMBER: _ClassVar[int]
    OPACITY_FIELD_NUMBER: _ClassVar[int]
    PARALLAX_X_FIELD_NUMBER: _ClassVar[int]
    PARALLAX_Y_FIELD_NUMBER: _ClassVar[int]
    REPEAT_X_FIELD_NUMBER: _ClassVar[int]
    REPEAT_Y_FIELD_NUMBER: _ClassVar[int]
    TINT_FIELD_NUMBER: _ClassVar[int]
    group: int
    image: str
    image_size: _map_pb2.Size
    listed_order: bool
    offset_x: float
    offset_y: float
    opacity: float
    parallax_x: float
    parallax_y: float
    repeat_x: bool
    repeat_y: bool
    tint: int
    def __init__(self, group: _Optional[int] = ..., offset_x: _Optional[float] = ..., offset_y: _Optional[float] = ..., opacity: _Optional[float] = ..., tint: _Optional[int] = ..., listed_order: bool = ..., image: _Optional[str] = ..., image_size: _Optional[_Union[_map_pb2.Size, _Mapping]] = ..., repeat_x: bool = ..., repeat_y: bool = ..., parallax_x: _Optional[float] = ..., parallax_y: _Optional[float] = ...) -> None: ...

class TileGrid(_message.Message):
    __slots__ = ["image", "margin", "spacing", "tile"]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    image: str
    margin: int
    spacing: int
    tile: _map_pb2.Size
    def __init__(self, image: _Optional[str] = ..., tile: _Optional[_Union[_map_pb2.Size, _Mapping]] = ..., margin: _Optional[int] = ..., spacing: _Optional[int] = ...) -> None: ...

class TilesetSource(_message.Message):
    __slots__ = ["corner_sets", "terrains", "tileset", "warnings"]
    CORNER_SETS_FIELD_NUMBER: _ClassVar[int]
    TERRAINS_FIELD_NUMBER: _ClassVar[int]
    TILESET_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    corner_sets: _containers.RepeatedCompositeFieldContainer[_map_pb2.CornerSet]
    terrains: _containers.RepeatedCompositeFieldContainer[_map_pb2.Terrain]
    tileset: _map_pb2.Tileset
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, tileset: _Optional[_Union[_map_pb2.Tileset, _Mapping]] = ..., terrains: _Optional[_Iterable[_Union[_map_pb2.Terrain, _Mapping]]] = ..., corner_sets: _Optional[_Iterable[_Union[_map_pb2.CornerSet, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class Undo(_message.Message):
    __slots__ = ["skip"]
    SKIP_FIELD_NUMBER: _ClassVar[int]
    skip: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, skip: _Optional[_Iterable[int]] = ...) -> None: ...
