//! Compile-time arrays, and the data at the end of the member that fills them.

use rustc_hash::FxHashMap;

use super::Member;
use crate::domain::{Literal, Name};
use crate::lang::form::{Action, ArrayData, Variable};

#[derive(Default)]
pub struct Arrays {
    /// In the order of their declarations, which is that of any data with no name.
    declared: Vec<Name>,
    sections: Vec<Section>,
}

struct Section {
    array: Option<Name>,
    records: Vec<(Literal, u32)>,
}

impl Member {
    /// Returns what will hold its data, if the size of its elements is known.
    pub(super) fn array(&mut self, name: Name, width: Option<u32>, per_record: Option<u32>) -> Option<Box<ArrayData>> {
        self.arrays.declared.push(name);
        Some(Box::new(ArrayData { width: width? as usize, per_record: per_record? as usize, records: Vec::new() }))
    }

    /// An extension specification.
    pub fn extension_array(&mut self, name: Name, width: Option<u32>, per_record: Option<u32>) {
        let data = self.array(name, width, per_record);
        self.emit(Action::Variable(Box::new(Variable { name, data, ..Variable::default() })));
    }

    /// The elements of another array lie between this one's, so only a record's first can be found.
    pub fn alternate_with(&mut self, name: Name) {
        for statement in self.body.iter_mut().rev() {
            if let Action::Variable(variable) = &mut statement.action
                && variable.name == name
            {
                return drop(variable.data.take_if(|data| data.per_record > 1));
            }
        }
    }

    pub fn begin_data(&mut self, array: Option<Name>) {
        self.arrays.sections.push(Section { array, records: Vec::new() });
    }

    pub fn data_record(&mut self, line: u32, text: &str) {
        if let Some(section) = self.arrays.sections.last_mut().filter(|_| !self.arrays.declared.is_empty()) {
            section.records.push((text.into(), line));
        }
    }

    pub(super) fn fill_arrays(&mut self) {
        let Arrays { declared, sections } = std::mem::take(&mut self.arrays);
        if declared.is_empty() {
            return;
        }
        // A copy member or a condition may add or remove an array, and then order says nothing.
        let in_order = declared.len() == sections.len();
        let owned = |(index, section): (usize, Section)| {
            Some((section.array.or_else(|| in_order.then(|| declared[index]))?, section.records))
        };
        let mut records: FxHashMap<Name, _> = sections.into_iter().enumerate().filter_map(owned).collect();
        for statement in &mut self.body {
            if let Action::Variable(variable) = &mut statement.action
                && let Some(data) = &mut variable.data
            {
                data.records = records.remove(&variable.name).unwrap_or_default();
            }
        }
    }
}
