# mypy: ignore-errors
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CornerSet(_message.Message):
    __slots__ = ["choices", "kind", "terrains", "tileset"]
    class Choice(_message.Message):
        __slots__ = ["corners", "sides", "tile", "weight"]
        CORNERS_FIELD_NUMBER: _ClassVar[int]
        SIDES_FIELD_NUMBER: _ClassVar[int]
        TILE_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        corners: bytes
        sides: bytes
        tile: int
        weight: float
        def __init__(self, corners: _Optional[bytes] = ..., tile: _Optional[int] = ..., weight: _Optional[float] = ..., sides: _Optional[bytes] = ...) -> None: ...
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TERRAINS_FIELD_NUMBER: _ClassVar[int]
    TILESET_FIELD_NUMBER: _ClassVar[int]
    choices: _containers.RepeatedCompositeFieldContainer[CornerSet.Choice]
    kind: Sheet.Kind
    terrains: _containers.RepeatedScalarFieldContainer[int]
    tileset: int
    def __init__(self, terrains: _Optional[_Iterable[int]] = ..., choices: _Optional[_Iterable[_Union[CornerSet.Choice, _Mapping]]] = ..., tileset: _Optional[int] = ..., kind: _Optional[_Union[Sheet.Kind, str]] = ...) -> None: ...

class CustomData(_message.Message):
    __slots__ = ["class_name", "properties", "property_types"]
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
        value: PropertyType
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[PropertyType, _Mapping]] = ...) -> None: ...
    CLASS_NAME_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    PROPERTY_TYPES_FIELD_NUMBER: _ClassVar[int]
    class_name: str
    properties: _containers.ScalarMap[str, str]
    property_types: _containers.MessageMap[str, PropertyType]
    def __init__(self, class_name: _Optional[str] = ..., properties: _Optional[_Mapping[str, str]] = ..., property_types: _Optional[_Mapping[str, PropertyType]] = ...) -> None: ...

class Layer(_message.Message):
    __slots__ = ["background_terrain", "base_terrain", "data", "hidden", "id", "kind", "name", "style"]
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Style(_message.Message):
        __slots__ = ["extras", "group", "image", "image_size", "listed_order", "offset_x", "offset_y", "opacity", "parallax_x", "parallax_y", "repeat_x", "repeat_y", "tint"]
        EXTRAS_FIELD_NUMBER: _ClassVar[int]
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
        extras: str
        group: int
        image: str
        image_size: Size
        listed_order: bool
        offset_x: float
        offset_y: float
        opacity: float
        parallax_x: float
        parallax_y: float
        repeat_x: bool
        repeat_y: bool
        tint: int
        def __init__(self, group: _Optional[int] = ..., offset_x: _Optional[float] = ..., offset_y: _Optional[float] = ..., opacity: _Optional[float] = ..., tint: _Optional[int] = ..., listed_order: bool = ..., image: _Optional[str] = ..., image_size: _Optional[_Union[Size, _Mapping]] = ..., repeat_x: bool = ..., repeat_y: bool = ..., extras: _Optional[str] = ..., parallax_x: _Optional[float] = ..., parallax_y: _Optional[float] = ...) -> None: ...
    BACKGROUND_TERRAIN_FIELD_NUMBER: _ClassVar[int]
    BASE_TERRAIN_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    GROUP: Layer.Kind
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IMAGE: Layer.Kind
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCENERY: Layer.Kind
    STYLE_FIELD_NUMBER: _ClassVar[int]
    TILES: Layer.Kind
    background_terrain: int
    base_terrain: int
    data: CustomData
    hidden: bool
    id: int
    kind: Layer.Kind
    name: str
    style: Layer.Style
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., kind: _Optional[_Union[Layer.Kind, str]] = ..., hidden: bool = ..., base_terrain: _Optional[int] = ..., background_terrain: _Optional[int] = ..., style: _Optional[_Union[Layer.Style, _Mapping]] = ..., data: _Optional[_Union[CustomData, _Mapping]] = ...) -> None: ...

class Lock(_message.Message):
    __slots__ = ["cells", "id", "layer", "note", "owner", "owner_name"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    OWNER_NAME_FIELD_NUMBER: _ClassVar[int]
    cells: Rect
    id: int
    layer: int
    note: str
    owner: int
    owner_name: str
    def __init__(self, id: _Optional[int] = ..., owner: _Optional[int] = ..., owner_name: _Optional[str] = ..., layer: _Optional[int] = ..., cells: _Optional[_Union[Rect, _Mapping]] = ..., note: _Optional[str] = ...) -> None: ...

class Object(_message.Message):
    __slots__ = ["cells", "class_name", "extras", "flip_diagonal", "flip_x", "flip_y", "height", "hidden", "id", "layer", "name", "order", "points", "properties", "property_types", "rotation", "shape", "sprite", "text", "tile", "width", "x", "y", "z"]
    class Shape(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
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
        value: PropertyType
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[PropertyType, _Mapping]] = ...) -> None: ...
    CELLS_FIELD_NUMBER: _ClassVar[int]
    CLASS_NAME_FIELD_NUMBER: _ClassVar[int]
    ELLIPSE: Object.Shape
    EXTRAS_FIELD_NUMBER: _ClassVar[int]
    FLIP_DIAGONAL_FIELD_NUMBER: _ClassVar[int]
    FLIP_X_FIELD_NUMBER: _ClassVar[int]
    FLIP_Y_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    POINT: Object.Shape
    POINTS_FIELD_NUMBER: _ClassVar[int]
    POLYGON: Object.Shape
    POLYLINE: Object.Shape
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    PROPERTY_TYPES_FIELD_NUMBER: _ClassVar[int]
    RECTANGLE: Object.Shape
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SPRITE_FIELD_NUMBER: _ClassVar[int]
    TEXT: Object.Shape
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    cells: Rect
    class_name: str
    extras: str
    flip_diagonal: bool
    flip_x: bool
    flip_y: bool
    height: float
    hidden: bool
    id: int
    layer: int
    name: str
    order: int
    points: _containers.RepeatedCompositeFieldContainer[Vertex]
    properties: _containers.ScalarMap[str, str]
    property_types: _containers.MessageMap[str, PropertyType]
    rotation: float
    shape: Object.Shape
    sprite: int
    text: Text
    tile: int
    width: float
    x: float
    y: float
    z: int
    def __init__(self, id: _Optional[int] = ..., layer: _Optional[int] = ..., sprite: _Optional[int] = ..., shape: _Optional[_Union[Object.Shape, str]] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ..., rotation: _Optional[float] = ..., flip_x: bool = ..., flip_y: bool = ..., name: _Optional[str] = ..., properties: _Optional[_Mapping[str, str]] = ..., tile: _Optional[int] = ..., hidden: bool = ..., order: _Optional[int] = ..., extras: _Optional[str] = ..., class_name: _Optional[str] = ..., property_types: _Optional[_Mapping[str, PropertyType]] = ..., points: _Optional[_Iterable[_Union[Vertex, _Mapping]]] = ..., text: _Optional[_Union[Text, _Mapping]] = ..., z: _Optional[int] = ..., flip_diagonal: bool = ..., cells: _Optional[_Union[Rect, _Mapping]] = ...) -> None: ...

class Outline(_message.Message):
    __slots__ = ["bounds", "corner_sets", "data", "extras", "isometric_origin", "layers", "locks", "prefabs", "project", "sprites", "stagger", "terrains", "tile", "tilesets", "types"]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    CORNER_SETS_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    EXTRAS_FIELD_NUMBER: _ClassVar[int]
    ISOMETRIC_ORIGIN_FIELD_NUMBER: _ClassVar[int]
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    LOCKS_FIELD_NUMBER: _ClassVar[int]
    PREFABS_FIELD_NUMBER: _ClassVar[int]
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    SPRITES_FIELD_NUMBER: _ClassVar[int]
    STAGGER_FIELD_NUMBER: _ClassVar[int]
    TERRAINS_FIELD_NUMBER: _ClassVar[int]
    TILESETS_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    TYPES_FIELD_NUMBER: _ClassVar[int]
    bounds: Rect
    corner_sets: _containers.RepeatedCompositeFieldContainer[CornerSet]
    data: CustomData
    extras: str
    isometric_origin: Point
    layers: _containers.RepeatedCompositeFieldContainer[Layer]
    locks: _containers.RepeatedCompositeFieldContainer[Lock]
    prefabs: _containers.RepeatedCompositeFieldContainer[Prefab]
    project: int
    sprites: _containers.RepeatedCompositeFieldContainer[Sprite]
    stagger: Stagger
    terrains: _containers.RepeatedCompositeFieldContainer[Terrain]
    tile: Size
    tilesets: _containers.RepeatedCompositeFieldContainer[Tileset]
    types: _containers.RepeatedCompositeFieldContainer[TypeDefinition]
    def __init__(self, bounds: _Optional[_Union[Rect, _Mapping]] = ..., tile: _Optional[_Union[Size, _Mapping]] = ..., layers: _Optional[_Iterable[_Union[Layer, _Mapping]]] = ..., terrains: _Optional[_Iterable[_Union[Terrain, _Mapping]]] = ..., sprites: _Optional[_Iterable[_Union[Sprite, _Mapping]]] = ..., locks: _Optional[_Iterable[_Union[Lock, _Mapping]]] = ..., isometric_origin: _Optional[_Union[Point, _Mapping]] = ..., tilesets: _Optional[_Iterable[_Union[Tileset, _Mapping]]] = ..., corner_sets: _Optional[_Iterable[_Union[CornerSet, _Mapping]]] = ..., extras: _Optional[str] = ..., data: _Optional[_Union[CustomData, _Mapping]] = ..., types: _Optional[_Iterable[_Union[TypeDefinition, _Mapping]]] = ..., project: _Optional[int] = ..., prefabs: _Optional[_Iterable[_Union[Prefab, _Mapping]]] = ..., stagger: _Optional[_Union[Stagger, _Mapping]] = ...) -> None: ...

class Point(_message.Message):
    __slots__ = ["x", "y"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Prefab(_message.Message):
    __slots__ = ["fragment", "id", "name"]
    FRAGMENT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    fragment: bytes
    id: int
    name: str
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., fragment: _Optional[bytes] = ...) -> None: ...

class PropertyType(_message.Message):
    __slots__ = ["kind", "name"]
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    BOOL: PropertyType.Kind
    CLASS: PropertyType.Kind
    COLOR: PropertyType.Kind
    FILE: PropertyType.Kind
    FLOAT: PropertyType.Kind
    INT: PropertyType.Kind
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OBJECT: PropertyType.Kind
    STRING: PropertyType.Kind
    kind: PropertyType.Kind
    name: str
    def __init__(self, kind: _Optional[_Union[PropertyType.Kind, str]] = ..., name: _Optional[str] = ...) -> None: ...

class Rect(_message.Message):
    __slots__ = ["height", "width", "x", "y"]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    height: int
    width: int
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class Sheet(_message.Message):
    __slots__ = ["frame_ms", "frames", "image", "kind", "tile", "tiles"]
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Tile(_message.Message):
        __slots__ = ["mask", "quarters", "weight", "x", "y"]
        MASK_FIELD_NUMBER: _ClassVar[int]
        QUARTERS_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        mask: int
        quarters: _containers.RepeatedCompositeFieldContainer[Point]
        weight: int
        x: int
        y: int
        def __init__(self, mask: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., weight: _Optional[int] = ..., quarters: _Optional[_Iterable[_Union[Point, _Mapping]]] = ...) -> None: ...
    BLOB: Sheet.Kind
    CORNER: Sheet.Kind
    EDGE: Sheet.Kind
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    FRAME_MS_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    frame_ms: int
    frames: _containers.RepeatedCompositeFieldContainer[Point]
    image: str
    kind: Sheet.Kind
    tile: Size
    tiles: _containers.RepeatedCompositeFieldContainer[Sheet.Tile]
    def __init__(self, image: _Optional[str] = ..., tile: _Optional[_Union[Size, _Mapping]] = ..., tiles: _Optional[_Iterable[_Union[Sheet.Tile, _Mapping]]] = ..., kind: _Optional[_Union[Sheet.Kind, str]] = ..., frames: _Optional[_Iterable[_Union[Point, _Mapping]]] = ..., frame_ms: _Optional[int] = ...) -> None: ...

class Size(_message.Message):
    __slots__ = ["height", "width"]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    height: int
    width: int
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class Sprite(_message.Message):
    __slots__ = ["id", "image", "name", "source"]
    ID_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    id: int
    image: str
    name: str
    source: Rect
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., image: _Optional[str] = ..., source: _Optional[_Union[Rect, _Mapping]] = ...) -> None: ...

class Stagger(_message.Message):
    __slots__ = ["columns", "even", "hexagonal", "side"]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    EVEN_FIELD_NUMBER: _ClassVar[int]
    HEXAGONAL_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    columns: bool
    even: bool
    hexagonal: bool
    side: int
    def __init__(self, columns: bool = ..., even: bool = ..., hexagonal: bool = ..., side: _Optional[int] = ...) -> None: ...

class Terrain(_message.Message):
    __slots__ = ["data", "id", "name", "sheet"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    data: CustomData
    id: int
    name: str
    sheet: Sheet
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., sheet: _Optional[_Union[Sheet, _Mapping]] = ..., data: _Optional[_Union[CustomData, _Mapping]] = ...) -> None: ...

class Text(_message.Message):
    __slots__ = ["align", "bold", "color", "font", "italic", "size", "text", "vertical_align", "wrap"]
    ALIGN_FIELD_NUMBER: _ClassVar[int]
    BOLD_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    FONT_FIELD_NUMBER: _ClassVar[int]
    ITALIC_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VERTICAL_ALIGN_FIELD_NUMBER: _ClassVar[int]
    WRAP_FIELD_NUMBER: _ClassVar[int]
    align: str
    bold: bool
    color: str
    font: str
    italic: bool
    size: int
    text: str
    vertical_align: str
    wrap: bool
    def __init__(self, text: _Optional[str] = ..., font: _Optional[str] = ..., size: _Optional[int] = ..., color: _Optional[str] = ..., wrap: bool = ..., bold: bool = ..., italic: bool = ..., align: _Optional[str] = ..., vertical_align: _Optional[str] = ...) -> None: ...

class Tileset(_message.Message):
    __slots__ = ["columns", "count", "data", "extras", "extras_columns", "first", "former", "id", "image", "image_size", "margin", "name", "offset", "pictures", "spacing", "tile", "tiles"]
    class Frame(_message.Message):
        __slots__ = ["duration_ms", "index"]
        DURATION_MS_FIELD_NUMBER: _ClassVar[int]
        INDEX_FIELD_NUMBER: _ClassVar[int]
        duration_ms: int
        index: int
        def __init__(self, index: _Optional[int] = ..., duration_ms: _Optional[int] = ...) -> None: ...
    class Numbering(_message.Message):
        __slots__ = ["columns", "count", "first"]
        COLUMNS_FIELD_NUMBER: _ClassVar[int]
        COUNT_FIELD_NUMBER: _ClassVar[int]
        FIRST_FIELD_NUMBER: _ClassVar[int]
        columns: int
        count: int
        first: int
        def __init__(self, first: _Optional[int] = ..., count: _Optional[int] = ..., columns: _Optional[int] = ...) -> None: ...
    class Picture(_message.Message):
        __slots__ = ["image", "index", "source"]
        IMAGE_FIELD_NUMBER: _ClassVar[int]
        INDEX_FIELD_NUMBER: _ClassVar[int]
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        image: str
        index: int
        source: Rect
        def __init__(self, index: _Optional[int] = ..., image: _Optional[str] = ..., source: _Optional[_Union[Rect, _Mapping]] = ...) -> None: ...
    class Tile(_message.Message):
        __slots__ = ["animation", "collision", "data", "index"]
        ANIMATION_FIELD_NUMBER: _ClassVar[int]
        COLLISION_FIELD_NUMBER: _ClassVar[int]
        DATA_FIELD_NUMBER: _ClassVar[int]
        INDEX_FIELD_NUMBER: _ClassVar[int]
        animation: _containers.RepeatedCompositeFieldContainer[Tileset.Frame]
        collision: _containers.RepeatedCompositeFieldContainer[Object]
        data: CustomData
        index: int
        def __init__(self, index: _Optional[int] = ..., data: _Optional[_Union[CustomData, _Mapping]] = ..., animation: _Optional[_Iterable[_Union[Tileset.Frame, _Mapping]]] = ..., collision: _Optional[_Iterable[_Union[Object, _Mapping]]] = ...) -> None: ...
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    EXTRAS_COLUMNS_FIELD_NUMBER: _ClassVar[int]
    EXTRAS_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    FORMER_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    IMAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    columns: int
    count: int
    data: CustomData
    extras: str
    extras_columns: int
    first: int
    former: _containers.RepeatedCompositeFieldContainer[Tileset.Numbering]
    id: int
    image: str
    image_size: Size
    margin: int
    name: str
    offset: Point
    pictures: _containers.RepeatedCompositeFieldContainer[Tileset.Picture]
    spacing: int
    tile: Size
    tiles: _containers.RepeatedCompositeFieldContainer[Tileset.Tile]
    def __init__(self, name: _Optional[str] = ..., first: _Optional[int] = ..., count: _Optional[int] = ..., tile: _Optional[_Union[Size, _Mapping]] = ..., offset: _Optional[_Union[Point, _Mapping]] = ..., image: _Optional[str] = ..., image_size: _Optional[_Union[Size, _Mapping]] = ..., columns: _Optional[int] = ..., margin: _Optional[int] = ..., spacing: _Optional[int] = ..., pictures: _Optional[_Iterable[_Union[Tileset.Picture, _Mapping]]] = ..., extras: _Optional[str] = ..., id: _Optional[int] = ..., data: _Optional[_Union[CustomData, _Mapping]] = ..., tiles: _Optional[_Iterable[_Union[Tileset.Tile, _Mapping]]] = ..., former: _Optional[_Iterable[_Union[Tileset.Numbering, _Mapping]]] = ..., extras_columns: _Optional[int] = ...) -> None: ...

class TypeDefinition(_message.Message):
    __slots__ = ["color", "extras", "fields", "flags", "id", "is_class", "name", "stored_as_int", "values"]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    EXTRAS_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IS_CLASS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    STORED_AS_INT_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    color: str
    extras: str
    fields: CustomData
    flags: bool
    id: int
    is_class: bool
    name: str
    stored_as_int: bool
    values: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., is_class: bool = ..., fields: _Optional[_Union[CustomData, _Mapping]] = ..., color: _Optional[str] = ..., values: _Optional[_Iterable[str]] = ..., stored_as_int: bool = ..., flags: bool = ..., extras: _Optional[str] = ...) -> None: ...

class Vertex(_message.Message):
    __slots__ = ["x", "y"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...
