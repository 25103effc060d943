//! The calibration that a fit replaces, of which all that the user wrote is kept.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Decor, DocumentMut, Item, RawString, Table};

use crate::blitz::calibration::Calibration;
use crate::files;

pub struct Earlier {
    pub calibration: Calibration,
    document: DocumentMut,
}

impl Earlier {
    /// `None` if there is no file, or it is of another kind.
    pub fn at(path: &Path) -> Result<Option<Self>> {
        let text =
            path.is_file().then(|| files::read_text(path).ok()).flatten().unwrap_or_default();
        match text.parse() {
            Ok(calibration) => Ok(Some(Self { calibration, document: text.parse()? })),
            Err(error) if text.contains("behaviour") => Err(error).with_context(|| {
                format!(
                    "cannot keep the [behaviour] of {}; mend or remove the file",
                    path.display()
                )
            }),
            Err(_) => Ok(None),
        }
    }

    /// The text of a new calibration, with this one's comments.
    pub fn with_comments(&self, text: &str) -> Result<String> {
        let mut new: DocumentMut = text.parse()?;
        copy_comments(&self.document, &mut new);
        new.set_trailing(self.document.trailing().clone());
        Ok(new.to_string())
    }
}

fn copy_comments(old: &Table, new: &mut Table) {
    copy_if_commented(old.decor(), new.decor_mut());
    for (mut key, item) in new.iter_mut() {
        let Some((old_key, old_item)) = old.get_key_value(key.get()) else { continue };
        copy_if_commented(old_key.leaf_decor(), key.leaf_decor_mut());
        match (old_item, item) {
            (Item::Value(old), Item::Value(new)) => copy_if_commented(old.decor(), new.decor_mut()),
            (Item::Table(old), Item::Table(new)) => copy_comments(old, new),
            (Item::ArrayOfTables(old), Item::ArrayOfTables(new)) => {
                old.iter().zip(new.iter_mut()).for_each(|(old, new)| copy_comments(old, new));
            }
            _ => {}
        }
    }
}

fn copy_if_commented(old: &Decor, new: &mut Decor) {
    let mut around =
        [old.prefix(), old.suffix()].into_iter().flatten().filter_map(RawString::as_str);
    if around.any(|text| text.contains('#')) {
        *new = old.clone();
    }
}
