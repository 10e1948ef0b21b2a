#[repr(u8)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub enum malom_status {
    Ok = 0,
    BadArgument = 1,
    ReadFailed = 2,
    ShortHeader = 3,
    WrongVersion = 4,
    WrongEntrySize = 5,
    WrongKeyBits = 6,
    StoneDifferenceValues = 7,
    HeaderPadding = 8,
    ShortFile = 9,
    BadEscapeCount = 10,
    WrongLength = 11,
    BadEscapeIndex = 12,
    WrongBoard = 13,
    BadRedirect = 14,
    RedirectToRedirect = 15,
    MissingEscape = 16,
    RepeatedEscape = 17,
    GradeOutOfRange = 18,
    BadDistance = 19,
    Zeroed = 20,
    ExpectedLossLine = 21,
    ExpectedWinLine = 22,
    WrongWin = 23,
    ExpectedRowCount = 24,
    ExpectedRow = 25,
    NoSuchSector = 26,
    ValueOutOfRange = 27,
    RepeatedRow = 28,
    UnbalancedPair = 29,
    WrongRowCount = 30,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_fault {
    pub status: malom_status,
    pub place: i64,
    pub found: i64,
    pub expected: i64,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_game {
    pub stones: u8,
    pub key1_bits: u8,
    pub moves_while_placing: bool,
    pub win: i16,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_counts {
    pub on_board: [u8; 2usize],
    pub in_hand: [u8; 2usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_board {
    pub mover: u32,
    pub opponent: u32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_index {
    pub tables: *const u32,
    pub opponent_high_ranks: *const u32,
    pub representatives: *const u32,
    pub class_lookup: *const u32,
    pub mover_masks: u32,
    pub classes: u32,
    pub boards_per_class: u32,
    pub entries: u32,
    pub mover_stones: u8,
    pub opponent_stones: u8,
    pub tuned: bool,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_location {
    pub entry: u32,
    pub symmetries: u32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_source {
    pub bytes: *const u8,
    pub length: u64,
    pub read: ::std::option::Option<
        unsafe extern "C" fn(
            context: *mut libc::c_void,
            offset: u64,
            into: *mut u8,
            count: usize,
        ) -> bool,
    >,
    pub context: *mut libc::c_void,
}
pub type malom_entry = u64;
pub const MALOM_FAILED: _bindgen_ty_1 = -32768;
pub type _bindgen_ty_1 = i32;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_sector {
    pub probe: ::std::option::Option<
        unsafe extern "C" fn(sector: *const malom_sector, mover: u32, opponent: u32) -> malom_entry,
    >,
    pub index: malom_index,
    pub bytes: *const u8,
    pub value: i32,
    pub win: i32,
    pub escapes: u32,
    pub escapes_ascend: bool,
    pub key1_bits: u8,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct malom_request {
    pub sector: *const malom_sector,
    pub board: malom_board,
}
pub const MALOM_SYMMETRIES: _bindgen_ty_2 = 16;
pub const MALOM_MAX_BATCH: _bindgen_ty_2 = 128;
pub const MALOM_MAX_ESCAPES: _bindgen_ty_2 = 16777216;
pub const MALOM_SECVAL_CELLS: _bindgen_ty_2 = 28561;
pub type _bindgen_ty_2 = u32;
unsafe extern "C" {
    pub fn malom_transform(operation: u32, mask: u32) -> u32;
}
unsafe extern "C" {
    pub fn malom_tables_words(mover_stones: u8) -> usize;
}
unsafe extern "C" {
    pub fn malom_tables_build(mover_stones: u8, tables: *mut u32, words: usize) -> malom_status;
}
unsafe extern "C" {
    pub fn malom_index_init(
        tables: *const u32,
        words: usize,
        mover_stones: u8,
        opponent_stones: u8,
        tuned: bool,
        index: *mut malom_index,
    ) -> malom_status;
}
unsafe extern "C" {
    pub fn malom_index_board(
        index: *const malom_index,
        entry: u32,
        board: *mut malom_board,
    ) -> malom_status;
}
unsafe extern "C" {
    pub fn malom_index_locate(index: *const malom_index, board: malom_board) -> malom_location;
}
unsafe extern "C" {
    pub fn malom_symmetries(board: malom_board) -> u32;
}
unsafe extern "C" {
    pub fn malom_index_redirect(board: malom_board) -> i32;
}
unsafe extern "C" {
    pub fn malom_sector_open(
        game: *const malom_game,
        index: *const malom_index,
        value: i16,
        source: *const malom_source,
        sector: *mut malom_sector,
    ) -> malom_fault;
}
unsafe extern "C" {
    pub fn malom_sector_probe_source(
        sector: *const malom_sector,
        source: *const malom_source,
        mover: u32,
        opponent: u32,
    ) -> malom_entry;
}
unsafe extern "C" {
    pub fn malom_sector_read(
        sector: *const malom_sector,
        source: *const malom_source,
        entry: u32,
    ) -> malom_entry;
}
unsafe extern "C" {
    pub fn malom_probe_batch(
        requests: *const malom_request,
        count: usize,
        entries: *mut malom_entry,
    );
}
unsafe extern "C" {
    pub fn malom_probe_steps(
        sector: *const malom_sector,
        board: malom_board,
        steps: *const u16,
        count: usize,
        entries: *mut malom_entry,
    ) -> bool;
}
unsafe extern "C" {
    pub fn malom_secval_parse(
        game: *const malom_game,
        text: *const u8,
        length: usize,
        cells: *mut i16,
    ) -> malom_fault;
}
unsafe extern "C" {
    pub fn malom_secval_find(cells: *const i16, sector: malom_counts, value: *mut i16) -> bool;
}
