//! IBM's commands: all of their names, and the parameters of those that matter here.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::domain::Class::{self, DataArea, File, Menu, Program, Query};
use crate::domain::RefKind::{
    self, Alter, Call, Delete, Detach, Insert, Manage, Mention, Read, Remove, Submit, Update,
};
use Count::{Each, One, Optional};

#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    /// The keywords that positional parameters stand for, as far as they are needed.
    pub order: &'static [&'static str],
    /// The references that follow from a parameter alone.
    pub uses: &'static [Use],
}

/// A keyword, and what the command does to the objects that it names.
pub type Use = (&'static str, Count, RefKind, Class);

#[derive(Clone, Copy)]
pub enum Count {
    One,
    Optional,
    /// A list of any number of objects.
    Each,
}

/// IBM's command of this name, in any letter case.
pub fn look_up(name: &str) -> Option<Signature> {
    static SIGNATURES: LazyLock<FxHashMap<&[u8], Signature>> = LazyLock::new(|| {
        let lines = include_str!("ibm_commands.txt").lines().filter(|line| !line.starts_with('#'));
        let plain = lines.flat_map(str::split_ascii_whitespace).map(|name| (name, &[][..], &[][..]));
        let all = plain.chain(PARAMETERS.iter().copied());
        all.map(|(name, order, uses)| (name.as_bytes(), Signature { name, order, uses })).collect()
    });
    let mut buffer = [0; 10];
    let upper = buffer.get_mut(..name.len())?;
    upper.copy_from_slice(name.as_bytes());
    upper.make_ascii_uppercase();
    SIGNATURES.get(&*upper).copied()
}

const PARAMETERS: &[(&str, &[&str], &[Use])] = &[
    // The frame of a program.
    ("PGM", &["PARM"], &[]),
    ("DCL", &["VAR", "TYPE", "LEN", "VALUE"], &[]),
    ("DCLF", &["FILE", "RCDFMT"], &[]),
    ("INCLUDE", &["SRCMBR", "SRCFILE"], &[]),
    ("CHGVAR", &["VAR", "VALUE"], &[]),
    ("CVTDAT", &["DATE", "TOVAR", "FROMFMT", "TOFMT", "TOSEP"], &[]),
    // Control flow.
    ("IF", &["COND", "THEN"], &[]),
    ("ELSE", &["CMD"], &[]),
    ("WHEN", &["COND", "THEN"], &[]),
    ("OTHERWISE", &["CMD"], &[]),
    ("MONMSG", &["MSGID", "CMPDTA", "EXEC"], &[]),
    ("DOWHILE", &["COND"], &[]),
    ("DOUNTIL", &["COND"], &[]),
    ("DOFOR", &["VAR", "FROM", "TO", "BY"], &[]),
    ("LEAVE", &["CMDLBL"], &[]),
    ("ITERATE", &["CMDLBL"], &[]),
    ("GOTO", &["CMDLBL"], &[]),
    ("SUBR", &["SUBR"], &[]),
    ("CALLSUBR", &["SUBR", "RTNVAL"], &[]),
    // Running things.
    ("CALL", &["PGM", "PARM"], &[]),
    ("TFRCTL", &["PGM", "PARM"], &[]),
    ("CALLPRC", &["PRC", "PARM", "RTNVAL"], &[]),
    ("SBMJOB", &["JOB", "JOBD"], &[]),
    ("ADDJOBSCDE", &["JOB", "CMD", "FRQ"], &[]),
    ("TFRGRPJOB", &["GRPJOB", "INLGRPPGM"], &[("INLGRPPGM", Optional, Submit, Program)]),
    ("SETATNPGM", &["PGM", "SET"], &[]),
    ("ADDEXITPGM", &["EXITPNT", "FORMAT", "PGMNBR", "PGM"], &[]),
    ("ADDRTGE", &["SBSD", "SEQNBR", "CMPVAL", "PGM"], &[]),
    ("ADDPJE", &["SBSD", "PGM"], &[]),
    ("GO", &["MENU"], &[("MENU", One, Call, Menu)]),
    ("STRQMQRY", &["QMQRY", "OUTPUT"], &[("QMQRY", One, Call, Query)]),
    ("RUNQRY", &["QRY", "QRYFILE", "OUTTYPE"], &[("QRY", Optional, Call, Query), ("QRYFILE", Each, Read, File)]),
    ("QSH", &["CMD"], &[]),
    ("STRQSH", &["CMD"], &[]),
    ("RUNSQL", &["SQL", "COMMIT", "NAMING"], &[]),
    ("RUNSQLSTM", &["SRCFILE", "SRCMBR", "COMMIT", "NAMING"], &[]),
    // Files.
    ("OVRDBF", &["FILE", "TOFILE", "MBR"], &[]),
    ("DLTOVR", &["FILE"], &[]),
    ("CLRPFM", &["FILE", "MBR"], &[("FILE", One, Delete, File)]),
    ("RMVM", &["FILE", "MBR"], &[("FILE", One, Delete, File)]),
    ("DSPPFM", &["FILE", "MBR"], &[("FILE", One, Read, File)]),
    ("UPDDTA", &["FILE", "MBR"], &[("FILE", One, Update, File)]),
    ("CHGDTA", &["DFUPGM", "FILE", "MBR"], &[("FILE", Optional, Update, File)]),
    ("INZPFM", &["FILE", "MBR"], &[("FILE", One, Insert, File)]),
    // These can change a file's rows in any way.
    ("RSTOBJ", &["OBJ", "SAVLIB", "DEV", "OBJTYPE"], &[("OBJ", Each, Mention, File)]),
    ("SAVRSTOBJ", &["OBJ", "LIB"], &[("OBJ", Each, Mention, File)]),
    ("RNMOBJ", &["OBJ", "OBJTYPE", "NEWOBJ"], &[("OBJ", Optional, Remove, File), ("NEWOBJ", Optional, Mention, File)]),
    ("MOVOBJ", &["OBJ", "OBJTYPE", "TOLIB"], &[("OBJ", Optional, Mention, File)]),
    ("RNMM", &["FILE", "MBR", "NEWMBR"], &[("FILE", Optional, Mention, File)]),
    ("STRDFU", &["OPTION", "DFUPGM", "FILE"], &[("FILE", Optional, Mention, File)]),
    ("EDTF", &["STMF", "FILE"], &[("FILE", Optional, Mention, File)]),
    ("CPYSRCF", &["FROMFILE", "TOFILE"], &[("FROMFILE", Optional, Manage, File), ("TOFILE", Optional, Mention, File)]),
    ("CPYFRMDKT", &["FROMFILE", "TOFILE"], &[("TOFILE", Optional, Mention, File)]),
    ("APYJRNCHG", &["JRN", "FILE"], &[("FILE", Each, Mention, File)]),
    ("RMVJRNCHG", &["JRN", "FILE"], &[("FILE", Each, Mention, File)]),
    ("OPNQRYF", &["FILE", "OPTION"], &[("FILE", Each, Read, File)]),
    ("FMTDTA", &["INFILE", "OUTFILE"], &[("INFILE", Each, Read, File)]),
    ("SNDNETF", &["FILE", "TOUSRID"], &[("FILE", One, Read, File)]),
    ("RCVNETF", &["FROMFILE", "TOFILE"], &[("TOFILE", Optional, Insert, File)]),
    ("CPYF", &["FROMFILE", "TOFILE", "FROMMBR", "TOMBR", "MBROPT", "CRTFILE"], &[("FROMFILE", One, Read, File)]),
    (
        "CPYFRMIMPF",
        &["FROMSTMF", "FROMFILE", "TOFILE"],
        &[("FROMFILE", Optional, Read, File), ("ERRRCDFILE", Optional, Mention, File)],
    ),
    ("CPYTOIMPF", &["FROMFILE", "TOFILE"], &[("FROMFILE", One, Read, File)]),
    ("CPYFRMQRYF", &["FROMOPNID", "TOFILE", "TOMBR", "MBROPT"], &[]),
    ("CPYSPLF", &["FILE", "TOFILE"], &[]),
    ("CPYFRMTAP", &["FROMFILE", "TOFILE"], &[]),
    ("CPYTOTAP", &["FROMFILE", "TOFILE"], &[("FROMFILE", One, Read, File)]),
    ("CPYFRMPCD", &["FROMFLR", "TOFILE"], &[]),
    ("CPYTOPCD", &["FROMFILE", "TOFLR"], &[("FROMFILE", One, Read, File)]),
    ("CPYFRMSTMF", &["FROMSTMF", "TOMBR", "MBROPT"], &[]),
    ("CPYTOSTMF", &["FROMMBR", "TOSTMF"], &[]),
    ("CRTDUPOBJ", &["OBJ", "FROMLIB", "OBJTYPE", "TOLIB", "NEWOBJ", "DATA"], &[]),
    ("CRTPF", &["FILE"], &[]),
    ("CRTLF", &["FILE"], &[]),
    // Files as a whole.
    ("DLTF", &["FILE"], &[("FILE", Optional, Remove, File)]),
    ("DLTOBJ", &["OBJ", "OBJTYPE"], &[("OBJ", Optional, Remove, File)]),
    ("CLRLIB", &["LIB"], &[]),
    ("DLTLIB", &["LIB"], &[]),
    ("RSTLIB", &["SAVLIB"], &[]),
    ("SAVRSTLIB", &["LIB"], &[]),
    ("CRTDDMF", &["FILE", "RMTFILE"], &[]),
    ("CHGDDMF", &["FILE", "RMTFILE"], &[]),
    ("RMVPFTRG", &["FILE"], &[("FILE", Optional, Detach, File)]),
    ("ADDPFCST", &["FILE", "TYPE", "KEY"], &[("FILE", Optional, Alter, File)]),
    ("RMVPFCST", &["FILE"], &[("FILE", Optional, Alter, File)]),
    ("RTVMBRD", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("ADDPFM", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("ADDLFM", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("CHGPF", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("CHGLF", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("CHGPFM", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("RGZPFM", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("DSPFD", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("DSPFFD", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("DSPDBR", &["FILE"], &[("FILE", Optional, Manage, File)]),
    ("STRJRNPF", &["FILE"], &[("FILE", Each, Manage, File)]),
    ("ENDJRNPF", &["FILE"], &[("FILE", Each, Manage, File)]),
    ("RTVOBJD", &["OBJ", "OBJTYPE"], &[("OBJ", Optional, Manage, File)]),
    ("CHKOBJ", &["OBJ", "OBJTYPE"], &[("OBJ", Optional, Manage, File)]),
    ("GRTOBJAUT", &["OBJ", "OBJTYPE"], &[("OBJ", Optional, Manage, File)]),
    ("RVKOBJAUT", &["OBJ", "OBJTYPE"], &[("OBJ", Optional, Manage, File)]),
    ("CHGOBJOWN", &["OBJ", "OBJTYPE"], &[("OBJ", Optional, Manage, File)]),
    ("ALCOBJ", &["OBJ"], &[("OBJ", Each, Manage, File)]),
    ("DLCOBJ", &["OBJ"], &[("OBJ", Each, Manage, File)]),
    ("SAVOBJ", &["OBJ", "LIB", "DEV", "OBJTYPE"], &[("OBJ", Each, Manage, File)]),
    // Data areas and messages.
    ("RTVDTAARA", &["DTAARA", "RTNVAR"], &[]),
    ("CHGDTAARA", &["DTAARA", "VALUE"], &[]),
    ("DSPDTAARA", &["DTAARA"], &[("DTAARA", One, Read, DataArea)]),
    ("DLTDTAARA", &["DTAARA"], &[("DTAARA", Optional, Remove, DataArea)]),
    ("SNDPGMMSG", &["MSG", "MSGID", "MSGF", "MSGDTA"], &[]),
    ("SNDUSRMSG", &["MSG"], &[]),
    ("SNDBRKMSG", &["MSG"], &[]),
    ("SNDMSG", &["MSG"], &[]),
    ("ADDMSGD", &["MSGID", "MSGF", "MSG", "SECLVL"], &[]),
    // Creating objects and tying them together.
    ("ADDPFTRG", &["FILE", "TRGTIME", "TRGEVENT", "PGM"], &[]),
    ("CRTCMD", &["CMD", "PGM"], &[]),
    ("CRTPGM", &["PGM", "MODULE"], &[]),
    ("CRTSRVPGM", &["SRVPGM", "MODULE"], &[]),
    ("CRTBNDDIR", &["BNDDIR"], &[]),
    ("ADDBNDDIRE", &["BNDDIR", "OBJ"], &[]),
    ("CRTDTAARA", &["DTAARA", "TYPE", "LEN", "VALUE"], &[]),
    ("CRTDTAQ", &["DTAQ"], &[]),
    ("CRTMSGF", &["MSGF"], &[]),
    // Command definitions and binder source.
    ("CMD", &["PROMPT"], &[]),
    ("STRPGMEXP", &["PGMLVL", "LVLCHK", "SIGNATURE"], &[]),
    ("EXPORT", &["SYMBOL"], &[]),
];
