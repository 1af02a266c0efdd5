//! Members, which are files of source, and the objects that they define or name.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Class, Language, Literal, MemberId, Name, ObjectKind, Place};

#[derive(Clone, Debug)]
pub struct Member {
    pub id: MemberId,
    /// From the workspace, with `/`.
    pub path: String,
    /// `None` for a file that turned out to hold no source.
    pub language: Option<Language>,
    /// Of the text as it was parsed, so that other line endings are not a change.
    pub hash: u64,
}

/// A hash of what identifies the object, so that it is the same in every index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(#[serde(with = "postcard::fixint::le")] pub i64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub id: ObjectId,
    pub name: Name,
    pub kind: ObjectKind,
    /// `None` if it is only known by being named.
    pub place: Option<Place>,
    /// Which of its member's definitions it is.
    pub ordinal: usize,
    /// Known from a listing and not from source.
    pub listed: bool,
    /// The library that the source or listing itself gives.
    pub library: Option<Name>,
    pub aliases: Vec<Name>,
    pub exports: Vec<Name>,
    pub text: Option<Text>,
}

/// A description, and where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub words: Literal,
    pub place: Place,
}

/// What a name was found to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Handle {
    pub id: ObjectId,
    pub name: Name,
    pub class: Class,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Standing {
    Found,
    /// Known only from a listing.
    Listed,
    Missing,
    /// Several objects have the name, and nothing says which is meant.
    Ambiguous,
    /// One table of one library, which several members define.
    Redefined,
    /// In QTEMP.
    Temporary,
}

/// A folder that stands for a source physical file, such as `QRPGLESRC` or `SOURCE.FILE`.
pub fn is_source_file(folder: &str) -> bool {
    let upper = folder.to_ascii_uppercase();
    let plain = upper.len() <= 10 && upper.bytes().all(|byte| byte.is_ascii_alphanumeric());
    // Exports are in capitals. In lower case, `src` and `source` are more often a project's own folders.
    let is_exported = folder == upper && upper.len() <= 10 && ["SRC", "SOURCE"].iter().any(|part| upper.contains(part));
    is_exported
        || upper.ends_with(".FILE")
        || plain && upper.len() > 3 && (upper.starts_with('Q') || upper.ends_with("SRC"))
}

impl Member {
    fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The file's stem up to the first `.` or `-`.
    pub fn name(&self) -> Name {
        Name::new(self.file_name().split(['.', '-']).next().unwrap_or_default().trim())
    }

    /// The description in a file name such as `ORD100-Enter_orders.PGM.RPGLE`.
    pub fn description(&self) -> Option<String> {
        let (_, rest) = self.file_name().split_once('-')?;
        Some(rest.split('.').next()?.replace('_', " ").trim().to_string()).filter(|words| !words.is_empty())
    }

    /// From the top down, as the names of libraries and source files.
    pub fn folders(&self) -> Vec<Name> {
        let folders = self.path.rsplit_once('/').map(|(folders, _)| folders.to_uppercase()).unwrap_or_default();
        let bare = |folder: &str| Name::new(folder.trim_end_matches(".LIB").trim_end_matches(".FILE"));
        folders.split('/').filter(|folder| !folder.is_empty()).map(bare).collect()
    }

    /// The folder above its source file, if it is in one.
    pub fn library(&self) -> Option<Name> {
        self.folders().into_iter().rev().nth(1).filter(|_| self.is_in_source_file())
    }

    pub fn is_in_source_file(&self) -> bool {
        self.path.rsplit('/').nth(1).is_some_and(is_source_file)
    }
}

impl Standing {
    pub fn has_several_definitions(self) -> bool {
        matches!(self, Standing::Ambiguous | Standing::Redefined)
    }
}

impl ObjectId {
    pub fn defined(path: &str, ordinal: usize, name: Name) -> ObjectId {
        let seed = xxh3_64_with_seed(path.as_bytes(), ordinal as u64);
        ObjectId(xxh3_64_with_seed(name.as_str().as_bytes(), seed) as i64)
    }

    /// Stands for whatever has this name, where that is missing or ambiguous.
    pub fn named(class: Class, name: Name) -> ObjectId {
        ObjectId(xxh3_64_with_seed(name.as_str().as_bytes(), class as u64) as i64)
    }

    /// Stands for a name in some role other than an object's own.
    pub fn tagged(tag: &str, name: Name) -> ObjectId {
        ObjectId(xxh3_64_with_seed(name.as_str().as_bytes(), xxh3_64(tag.as_bytes())) as i64)
    }
}

impl Object {
    /// An object that is named somewhere and defined nowhere.
    pub fn unseen(handle: Handle) -> Object {
        let usual = Class::ALL.iter().find(|(class, _)| *class == handle.class);
        Object {
            id: handle.id,
            name: handle.name,
            kind: usual.map_or(ObjectKind::Program, |(_, kind)| *kind),
            place: None,
            ordinal: 0,
            listed: false,
            library: None,
            aliases: Vec::new(),
            exports: Vec::new(),
            text: None,
        }
    }

    pub fn class(&self) -> Class {
        self.kind.class()
    }

    pub fn has_source(&self) -> bool {
        self.place.is_some() && !self.listed
    }

    /// Which of several objects of one name stands for it: the lowest. Source comes before
    /// the commands that bind it, and both before a listing.
    pub fn precedence(&self) -> u8 {
        u8::from(self.kind == ObjectKind::BoundProgram) + 2 * u8::from(self.listed)
    }

    pub fn handle(&self) -> Handle {
        let standing = match self.place {
            None => Standing::Missing,
            Some(_) if self.listed => Standing::Listed,
            Some(_) => Standing::Found,
        };
        Handle { id: self.id, name: self.name, class: self.class(), standing }
    }
}

impl Handle {
    pub fn unresolved(class: Class, name: Name, standing: Standing) -> Handle {
        let id = match standing {
            Standing::Temporary => ObjectId::tagged("QTEMP", name),
            _ => ObjectId::named(class, name),
        };
        Handle { id, name, class, standing }
    }

    /// IBM's own programs, files and service programs, whose source no shop has.
    pub fn is_system(self) -> bool {
        let name = self.name.as_str();
        self.standing == Standing::Missing && (name.starts_with(['Q', '*', '_']) || name.starts_with("CEE"))
    }
}

impl std::fmt::Display for Handle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let library = if self.standing == Standing::Temporary { "QTEMP/" } else { "" };
        write!(f, "{library}{}", self.name)
    }
}
