//! The sector files of one database. Each is opened on first use, in memory if the limits allow.

mod buffer;
mod children;
mod mapping;
mod on_disk;
mod order;
mod probe;
mod receipt;
mod secval;
mod stamp;
mod sums;
mod verify;

use std::{
    collections::BTreeMap,
    fmt::Display,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use once_cell::sync::OnceCell;

pub(crate) use self::mapping::MayMap;
pub use self::verify::Verified;
use self::{on_disk::OnDisk, secval::Secval, stamp::Stamp};
use super::{Catalog, Options, catalog::Origin, files::FilePool};
use crate::{
    error::{Error, ErrorKind},
    game::{Counts, Position, Sector, Variant},
    sectors::{Index, IndexTables, Lookup, Reader, SharedBytes, Stored},
};

pub(crate) struct SectorFiles {
    /// By [`Counts::key`]. It is nearly all zeros, which take up no memory until they are written.
    slot_numbers: Box<[u16; Counts::KEYS]>,
    slots: Box<[Slot]>,
    /// For each folder, one for each of Malom's games.
    secvals: Box<[Box<[Secval]>]>,
    /// By the number of the mover's stones.
    index_tables: [OnceCell<Arc<IndexTables>>; 13],
    files: Arc<FilePool>,
    memory_left: AtomicU64,
    /// Set by whoever opened the database, if files are to be mapped.
    pub(crate) mapping: Option<MayMap>,
    options: Options,
}

/// One more than a slot's place in the store, so that 0 can stand for none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SlotNumber(pub(crate) u16);

impl SlotNumber {
    pub(crate) const NONE: SlotNumber = SlotNumber(0);
}

pub(crate) struct Slot {
    in_memory: OnceCell<Reader>,
    on_disk: OnceCell<Box<OnDisk>>,
    /// A wrong sum, or the first damage that a search met here. Searches then leave the sector alone.
    damage: OnceCell<Error>,
    sector: Sector,
    origin: Origin,
    /// The place of its folder, whose `.secval` it was made with.
    folder: usize,
}

impl Slot {
    pub(crate) fn name(&self) -> String {
        self.origin.name()
    }

    pub(crate) fn sector(&self) -> Sector {
        self.sector
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    pub(crate) fn damage(&self) -> Option<&Error> {
        self.damage.get()
    }

    /// Its reader, if it is in memory and no search has found it damaged.
    #[inline]
    pub(crate) fn sound_reader(&self) -> Option<&Reader> {
        self.in_memory.get().filter(|_| self.damage.get().is_none())
    }

    #[cold]
    pub(crate) fn bad_entry(
        &self,
        position: &Position,
        kind: ErrorKind,
        cause: impl Display,
    ) -> Error {
        Error::new(kind, self.name(), format!("the entry for \"{position}\" {cause}"))
    }
}

enum Opened<'a> {
    InMemory(&'a Reader),
    OnDisk(&'a OnDisk),
}

impl SectorFiles {
    /// Of files with one name, that of the first catalog counts. There must be at least one.
    pub(super) fn new(catalogs: Vec<Catalog>, options: &Options, files: Arc<FilePool>) -> Self {
        let (mut sectors, mut secvals) = (BTreeMap::new(), Vec::new());
        for (place, mut catalog) in catalogs.into_iter().enumerate().rev() {
            sectors.extend(
                catalog.sectors.into_iter().map(|(sector, origin)| (sector, (place, origin))),
            );
            let secval = |variant: &Variant| {
                Secval::new(*variant, &catalog.folder, catalog.secvals.remove(variant))
            };
            secvals.insert(0, Variant::MALOM.iter().map(secval).collect());
        }
        let mut slot_numbers = Box::<[u16; Counts::KEYS]>::try_from(vec![0; Counts::KEYS])
            .expect("the length is right");
        // The three games have fewer than 14,000 sector names between them.
        for (sector, number) in sectors.keys().zip(1..=u16::MAX) {
            slot_numbers[sector.0.key()] = number;
        }
        let slot = |(sector, (folder, origin))| Slot {
            in_memory: OnceCell::new(),
            on_disk: OnceCell::new(),
            damage: OnceCell::new(),
            sector,
            origin,
            folder,
        };
        SectorFiles {
            slot_numbers,
            files,
            slots: sectors.into_iter().map(slot).collect(),
            secvals: secvals.into(),
            index_tables: Default::default(),
            memory_left: AtomicU64::new(options.memory_limit),
            mapping: None,
            options: options.clone(),
        }
    }

    /// Just these sectors, with nothing loaded. What it loads goes when it is dropped.
    fn fresh_subset(&self, sectors: impl Iterator<Item = Sector>) -> SectorFiles {
        let of_folder = |secvals: &[Secval]| Catalog {
            folder: secvals[0].folder.clone(),
            secvals: secvals
                .iter()
                .filter_map(|it| Some((it.variant, it.origin.clone()?)))
                .collect(),
            ..Catalog::default()
        };
        let mut catalogs = Vec::from_iter(self.secvals.iter().map(|secvals| of_folder(secvals)));
        for slot in sectors.filter_map(|sector| self.slot(sector.0)) {
            catalogs[slot.folder].sectors.insert(slot.sector, slot.origin.clone());
        }
        // Checking the entries names the bad one, which a sum cannot.
        let options = self.options.clone().trust_sector_files(true);
        let subset = SectorFiles::new(catalogs, &options, self.files.clone());
        SectorFiles { mapping: self.mapping.clone(), ..subset }
    }

    /// Ascending by sector.
    pub(crate) fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// Counts that name no sector find no slot.
    #[inline]
    pub(crate) fn slot(&self, counts: Counts) -> Option<&Slot> {
        self.slot_at(self.slot_number(counts))
    }

    #[inline]
    pub(crate) fn slot_number(&self, counts: Counts) -> SlotNumber {
        self.slot_numbers.get(counts.key()).map_or(SlotNumber::NONE, |&number| SlotNumber(number))
    }

    #[inline]
    pub(crate) fn slot_at(&self, number: SlotNumber) -> Option<&Slot> {
        self.slots.get(usize::from(number.0).wrapping_sub(1))
    }

    #[inline]
    pub(crate) fn reader_in_memory(&self, counts: Counts) -> Option<&Reader> {
        self.slot(counts)?.in_memory.get()
    }

    /// The entry of a position of the slot's sector.
    pub(crate) fn entry(&self, slot: &Slot, position: &Position) -> Result<Stored, Error> {
        self.look_up(slot, Lookup::Board(position.masks()), position)
    }

    /// `position` is the one that an error should name.
    pub(crate) fn look_up(
        &self,
        slot: &Slot,
        lookup: Lookup,
        position: &Position,
    ) -> Result<Stored, Error> {
        let entry = match self.open(slot)? {
            Opened::InMemory(reader) => reader.look_up(lookup, None),
            Opened::OnDisk(sector) => sector.look_up(&self.files, lookup)?,
        };
        entry.map_err(|fault| slot.bad_entry(position, fault.kind(), fault))
    }

    /// As [`SectorFiles::entry`], but damage ends the use of the sector, since the entries beside a
    /// bad one cannot be trusted either. A failed read does not: the next call tries again.
    pub(crate) fn entry_for_search(
        &self,
        slot: &Slot,
        position: &Position,
    ) -> Result<Stored, Error> {
        if let Some(damage) = slot.damage() {
            return Err(damage.clone());
        }
        self.entry(slot, position).inspect_err(|error| {
            if error.kind() == ErrorKind::Damaged {
                slot.damage.get_or_init(|| error.clone());
            }
        })
    }

    /// Brings a sector of any size into memory, within the memory limit.
    pub(crate) fn in_memory<'a>(&self, slot: &'a Slot) -> Result<&'a Reader, Error> {
        slot.in_memory.get_or_try_init(|| match (&slot.origin, &self.mapping) {
            (Origin::Ambiguous(error), _) => Err(error.clone()),
            (Origin::Embedded(bytes) | Origin::Supplied(_, bytes), _) => {
                // A fault in its structure says more than a wrong sum does, so that comes first.
                let reader = self.reader(slot, bytes.clone())?;
                self.check_bytes(slot, (**bytes).as_ref()).map(|()| reader)
            }
            (Origin::File(path), Some(mapping)) => {
                // Read now, because it needs a descriptor too.
                self.sector_value(slot.sector)?;
                self.files.visit(path, |file| {
                    let map = mapping.map(file).map_err(|error| Error::io(path, &error))?;
                    let reader = self.reader(slot, Arc::new(map))?;
                    self.check_file(slot, path, file, Stamp::of(path, file)?).map(|()| reader)
                })
            }
            (Origin::File(path), None) => self.load(slot, self.on_disk(slot, path)?),
        })
    }

    /// The sector's row of the `.secval`.
    pub(crate) fn sector_value(&self, sector: Sector) -> Result<i16, Error> {
        match self.slot(sector.0) {
            Some(Slot { origin: Origin::Embedded(_), .. }) => Ok(0),
            _ => self.value_in(self.folder_of(sector), sector),
        }
    }

    /// The place of the folder whose `.secval` holds for a sector.
    fn folder_of(&self, sector: Sector) -> usize {
        let game = sector.variant().malom_number();
        let has_secval = |secvals: &[Secval]| game.is_some_and(|it| secvals[it].origin.is_some());
        match self.slot(sector.0) {
            Some(slot) if !matches!(slot.origin, Origin::Embedded(_)) => slot.folder,
            _ => self.secvals.iter().position(|secvals| has_secval(secvals)).unwrap_or(0),
        }
    }

    fn value_in(&self, folder: usize, sector: Sector) -> Result<i16, Error> {
        let Some(game) = sector.variant().malom_number() else {
            return Err(Error::new(
                ErrorKind::Unsupported,
                sector,
                "Malom does not solve that game",
            ));
        };
        self.secvals[folder][game].value_of(sector, &self.files)
    }

    fn open<'a>(&self, slot: &'a Slot) -> Result<Opened<'a>, Error> {
        if let Some(reader) = slot.in_memory.get() {
            return Ok(Opened::InMemory(reader));
        }
        let (Origin::File(path), None) = (&slot.origin, &self.mapping) else {
            return self.in_memory(slot).map(Opened::InMemory);
        };
        let on_disk = self.on_disk(slot, path)?;
        if !self.is_worth_loading(on_disk) {
            return Ok(Opened::OnDisk(on_disk));
        }
        match self.in_memory(slot) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(Opened::OnDisk(on_disk)),
            loaded => loaded.map(Opened::InMemory),
        }
    }

    /// A small sector is loaded at once, while few are. Any other waits until reading its entries
    /// one by one has cost about as much as loading it, so that a few probes never wait for that.
    fn is_worth_loading(&self, on_disk: &OnDisk) -> bool {
        const SMALL: u64 = 16 << 20;
        const LARGEST: u64 = 128 << 20;
        const FEW: u64 = 128 << 20;
        const BYTES_FOR_A_READ: u64 = 16 << 10;
        let (length, left) = (on_disk.length(), self.memory_left.load(Relaxed));
        let is_cheap = length <= SMALL && self.options.memory_limit - left + length <= FEW;
        length <= LARGEST.min(left)
            && (is_cheap || on_disk.count_read() >= length / BYTES_FOR_A_READ)
    }

    fn on_disk<'a>(&self, slot: &'a Slot, path: &Path) -> Result<&'a OnDisk, Error> {
        let open = || {
            let value = self.sector_value(slot.sector)?;
            self.files.visit(path, |file| {
                let on_disk =
                    OnDisk::open(path, file, slot.sector, self.index(slot.sector), value)?;
                self.check_file(slot, path, file, on_disk.stamp)?;
                Ok(Box::new(on_disk))
            })
        };
        Ok(slot.on_disk.get_or_try_init(open)?)
    }

    fn load(&self, slot: &Slot, on_disk: &OnDisk) -> Result<Reader, Error> {
        let length = on_disk.length();
        self.memory_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(length)).map_err(
            |left| {
                let cause = format!("it takes {length} bytes, and the memory limit leaves {left}");
                Error::new(ErrorKind::OutOfMemory, slot.name(), cause)
            },
        )?;
        let bytes = on_disk.read_whole(&self.files);
        bytes.and_then(|bytes| self.reader(slot, Arc::new(bytes))).inspect_err(|_| {
            self.memory_left.fetch_add(length, Relaxed);
        })
    }

    fn reader(&self, slot: &Slot, bytes: SharedBytes) -> Result<Reader, Error> {
        let value = self.sector_value(slot.sector)?;
        Reader::over_bytes(slot.sector.variant(), self.index(slot.sector), value, bytes.clone())
            .map_err(|fault| fault.refuse(&slot.name(), (*bytes).as_ref()))
    }

    pub(crate) fn index(&self, sector: Sector) -> Index {
        let [mover, opponent] = sector.on_board();
        let build = || IndexTables::new(mover, self.options.portable);
        Index::new(self.index_tables[usize::from(mover)].get_or_init(build).clone(), opponent)
    }
}
