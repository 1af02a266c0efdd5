//! A panic costs only the member that it happened in. No input is known to cause one, so these plant it.

use super::*;
use crate::domain::{Language, Member, Name};
use crate::lang::Input;

const TEXTS: [&str; 2] = ["CALL B\n", "PGM\nCALL A\n"];

fn member(index: usize) -> Member {
    Member { id: MemberId(index as _), path: ["A.CLLE", "B.CLLE"][index].into(), language: Some(Language::Cl), hash: 0 }
}

fn input(index: usize) -> Input<'static> {
    Input { name: member(index).name(), language: Language::Cl, copy_member: false, text: TEXTS[index] }
}

/// With the member that panics when the linker asks for it.
struct Planted([Unit; 2], Option<MemberId>);

impl Units for Planted {
    fn unit(&self, member: MemberId) -> &Unit {
        assert!(Some(member) != self.1, "planted");
        &self.0[member.0 as usize]
    }
}

fn references(units: &Planted) -> [Vec<Reference>; 2] {
    let members = [0, 1].map(member);
    let directory =
        Directory::new(members.iter().zip(&units.0).map(|(member, unit)| (member, unit.objects(member))), &[]);
    let linker = Linker::new(&directory, units);
    members.each_ref().map(|member| linker.link(member.id).references)
}

fn is_blind_spot(reference: &Reference) -> bool {
    let label = reference.label.as_deref();
    reference.kind == RefKind::Unknown && label == Some("not understood: a fault in fieldguide (planted)")
}

#[test]
fn a_panic_in_a_front_end_is_a_blind_spot_over_every_name_in_the_member() {
    let units = Planted([Unit::parse(input(0)), Unit::parse_with(input(1), |_| panic!("planted"))], None);
    let [sound, broken] = references(&units);
    assert!(sound.iter().any(|reference| reference.kind == RefKind::Call) && broken.iter().any(is_blind_spot));
    assert!(units.0[1].mentions.contains(&(Name::new("CALL"), 2)));
}

#[test]
fn a_panic_in_the_linker_is_a_blind_spot() {
    let [sound, broken] = references(&Planted([0, 1].map(input).map(Unit::parse), Some(member(1).id)));
    assert!(sound.iter().any(|reference| reference.kind == RefKind::Call) && broken.iter().any(is_blind_spot));
}
