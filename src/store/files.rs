//! The one way that a file of the workspace is read, written or locked: never through a link, and never by halves.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};

use super::FOLDER;

/// Far above any guide, ledger, note or settings file.
const SIZE_LIMIT: u64 = 64 << 20;

/// `None` if there is no such file.
pub fn read(root: &Path, path: &str) -> Result<Option<Vec<u8>>> {
    refuse_links(root, &root.join(path))?;
    let attempt = || {
        let mut file = match File::open(root.join(path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        ensure!(file.metadata()?.len() <= SIZE_LIMIT, "it is over the limit of {} MB", SIZE_LIMIT >> 20);
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    };
    attempt().with_context(|| format!("cannot read {path}"))
}

/// Replaces a file in one step, so that no reader sees half of it. Until then the text is in `.fieldguide/`,
/// where git does not see what a kill leaves.
pub fn write(root: &Path, path: &str, content: &str) -> Result<()> {
    let target = root.join(path);
    refuse_links(root, &target)?;
    let attempt = || -> Result<()> {
        let folder = target.parent().context("it has no folder")?;
        make_folder(root)?;
        fs::create_dir_all(folder)?;
        match replace(&target, content, &root.join(FOLDER)) {
            Err(error) if error.kind() == ErrorKind::CrossesDevices => Ok(replace(&target, content, folder)?),
            outcome => Ok(outcome?),
        }
    };
    attempt().with_context(|| format!("cannot write {path}"))
}

fn replace(target: &Path, content: &str, by_way_of: &Path) -> io::Result<()> {
    // Created as any file is, because a temporary file's own mode would hide it from teammates.
    let file = tempfile::Builder::new().make_in(by_way_of, |path| File::create_new(path))?;
    // The file that it replaces may be private, as an agent's settings with keys in them are.
    if let Ok(old) = fs::metadata(target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().write_all(content.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(target)?;
    Ok(())
}

/// Waits until no other process holds the lock of this name. It is let go with the file, or with the process.
pub fn lock(root: &Path, name: &str) -> Result<File> {
    let path = root.join(FOLDER).join(format!("{name}.lock"));
    refuse_links(root, &path)?;
    let locked = make_folder(root).and_then(|()| Ok(File::create(path)?)).and_then(|file| {
        file.lock()?;
        Ok(file)
    });
    locked.with_context(|| format!("cannot write in {FOLDER}"))
}

/// `.fieldguide/`, which ignores itself in git.
pub(super) fn make_folder(root: &Path) -> Result<()> {
    let ignore = root.join(FOLDER).join(".gitignore");
    refuse_links(root, &ignore)?;
    // A kill or a full disk leaves it empty.
    if !fs::metadata(&ignore).is_ok_and(|file| file.len() > 0) {
        fs::create_dir_all(root.join(FOLDER))?;
        fs::write(ignore, "*\n")?;
    }
    Ok(())
}

/// Nothing that came with the repository may lead a read or a write out of it, or into a pipe that never ends.
pub fn refuse_links(root: &Path, path: &Path) -> Result<()> {
    let is_plain = |inside: &&Path| inside.components().all(|part| matches!(part, Component::Normal(_)));
    let inside = path.strip_prefix(root).ok().filter(is_plain);
    let inside = inside.with_context(|| format!("{} is not inside the workspace", path.display()))?;
    let mut part = std::path::PathBuf::new();
    for name in inside {
        part.push(name);
        let Ok(found) = root.join(&part).symlink_metadata() else { break };
        if found.is_symlink() {
            bail!("{} is a symbolic link; fieldguide follows none", part.display());
        }
        ensure!(found.is_file() || found.is_dir(), "{} is a pipe or a device, and not a file", part.display());
    }
    Ok(())
}
