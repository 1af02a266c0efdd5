//! The type of a field, the same whether DDS or SQL declared it.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DataType {
    pub kind: TypeKind,
    /// Characters or digits; 0 where the kind has no length.
    pub length: u32,
    pub decimals: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeKind {
    Char,
    Varchar,
    Graphic,
    Vargraphic,
    /// DDS `P`, SQL `DECIMAL`.
    Packed,
    /// DDS `S`, SQL `NUMERIC`.
    Zoned,
    /// DDS `B`.
    Binary,
    Smallint,
    Integer,
    Bigint,
    Float,
    Decfloat,
    Date,
    Time,
    Timestamp,
    /// DDS `H` and `5`, SQL `BINARY` and `VARBINARY`.
    Bytes,
    Clob,
    Blob,
    Boolean,
    Xml,
    Rowid,
}

impl TypeKind {
    /// Reads a type as SQL, the system catalog or a fact spells it.
    pub fn named(word: &str) -> Option<TypeKind> {
        use TypeKind::*;
        Some(match word.to_ascii_uppercase().as_str() {
            "CHAR" | "CHARACTER" => Char,
            "VARCHAR" => Varchar,
            "GRAPHIC" | "NCHAR" => Graphic,
            "VARGRAPHIC" | "VARG" | "NVARCHAR" => Vargraphic,
            "PACKED" | "DECIMAL" | "DEC" => Packed,
            "ZONED" | "NUMERIC" | "NUM" => Zoned,
            "BINDEC" => Binary,
            "SMALLINT" => Smallint,
            "INTEGER" | "INT" => Integer,
            "BIGINT" => Bigint,
            "FLOAT" | "REAL" | "DOUBLE" => Float,
            "DECFLOAT" => Decfloat,
            "DATE" => Date,
            "TIME" => Time,
            "TIMESTAMP" | "TIMESTMP" => Timestamp,
            "BINARY" | "VARBINARY" | "VARBIN" => Bytes,
            "CLOB" | "DBCLOB" | "NCLOB" => Clob,
            "BLOB" => Blob,
            "BOOLEAN" => Boolean,
            "XML" => Xml,
            "ROWID" => Rowid,
            _ => return None,
        })
    }

    pub fn has_decimals(self) -> bool {
        matches!(self, TypeKind::Packed | TypeKind::Zoned | TypeKind::Binary)
    }

    pub fn has_length(self) -> bool {
        use TypeKind::*;
        self.has_decimals() || matches!(self, Char | Varchar | Graphic | Vargraphic | Bytes)
    }
}

impl DataType {
    /// Drops a length or decimals that the kind does not have, so that equal types compare equal.
    pub fn new(kind: TypeKind, length: u32, decimals: u32) -> DataType {
        DataType {
            kind,
            length: if kind.has_length() { length } else { 0 },
            decimals: if kind.has_decimals() { decimals } else { 0 },
        }
    }

    /// The catalog knows only SQL's types, so it shows a DDS binary field as an integer.
    pub fn is_listed_as(self, listed: DataType) -> bool {
        use TypeKind::*;
        let as_integer =
            self.kind == Binary && matches!(listed.kind, Smallint | Integer | Bigint) && self.bytes() == listed.bytes();
        self == listed || as_integer || self.kind == Bytes && listed.kind == Char && self.length == listed.length
    }

    /// The room that it takes in a record, where the type alone decides that.
    pub fn bytes(self) -> Option<u32> {
        use TypeKind::*;
        Some(match self.kind {
            Char | Zoned | Bytes => self.length,
            Varchar => self.length.saturating_add(2),
            Graphic => self.length.saturating_mul(2),
            Vargraphic => self.length.saturating_mul(2).saturating_add(2),
            Packed => self.length / 2 + 1,
            Binary if self.length <= 4 => 2,
            Binary if self.length <= 9 => 4,
            Smallint => 2,
            Integer => 4,
            Binary | Bigint | Time => 8,
            Date => 10,
            Timestamp => 26,
            Boolean => 1,
            Float | Decfloat | Clob | Blob | Xml | Rowid => return None,
        })
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            TypeKind::Binary => f.write_str("bindec")?,
            TypeKind::Bytes => f.write_str("binary")?,
            kind => f.write_str(&format!("{kind:?}").to_lowercase())?,
        }
        if self.kind.has_decimals() {
            write!(f, "({},{})", self.length, self.decimals)?;
        } else if self.kind.has_length() {
            write!(f, "({})", self.length)?;
        }
        Ok(())
    }
}
