//! Screens that the sample does not draw.

use super::sample::drawn;
use super::{copies, draw, identify};
use crate::tree::Tree;

#[test]
fn a_screen_from_elsewhere_is_not_identified() {
    let sign_on = [
        (1, 36, "Sign On"),
        (2, 48, "System  . . . . . :   S1"),
        (3, 48, "Subsystem . . . . :   QINTER"),
        (6, 17, "User  . . . . . . . . . . . . . .   __________"),
        (7, 17, "Password  . . . . . . . . . . . ."),
        (8, 17, "Program/procedure . . . . . . . .   __________"),
    ];
    let main_menu = [
        (1, 2, "MAIN"),
        (1, 33, "IBM i Main Menu"),
        (3, 2, "Select one of the following:"),
        (5, 7, "1. User tasks"),
        (6, 7, "2. Office tasks"),
        (16, 6, "90. Sign off"),
        (19, 2, "Selection or command"),
        (22, 2, "F3=Exit   F4=Prompt   F9=Retrieve   F12=Cancel"),
    ];
    let work_with = [
        (1, 30, "Work with Objects"),
        (3, 2, "Type options, press Enter."),
        (7, 2, "Opt  Object      Type      Library     Text"),
        (8, 2, "__   RA100       *PGM      HIRE        New Rental Contract"),
        (9, 2, "__   RA200       *PGM      HIRE        Contract Inquiry"),
        (23, 2, "F3=Exit"),
    ];
    let screens = [
        draw(24, &sign_on),
        draw(24, &main_menu),
        draw(24, &work_with),
        draw(24, &[(23, 2, "F3=Exit   F12=Cancel")]),
        draw(24, &[(4, 2, "Fleet unit . . . . ."), (23, 2, "F3=Exit")]),
        // Look-alikes: another title, other labels, the labels elsewhere, and more than the source has.
        drawn("FL100B").replace("Fleet Unit Details", "Motor Pool Details"),
        drawn("RA100A").replace("Hire account", "Supplier no.").replace("Job site", "Delivery"),
        drawn("RA120B").replace("\n Contract", &format!("\n{:80}\n Contract", ""))[..24 * 81].into(),
        drawn("RA120A").replacen(
            &format!("\n{:80}", ""),
            &format!("\n{:80}", " Driver, licence, haulier and gate pass"),
            1,
        ),
    ];
    let tree = Tree::sample();
    for (index, screen) in screens.iter().enumerate() {
        // With no blank rows, labels that were moved down are back in place.
        for (how, text) in copies(screen).iter().filter(|(how, _)| index != 7 || *how != "no blank rows") {
            assert_eq!(super::names(&identify(&tree, text)), [""; 0], "{how}:\n{text}");
        }
    }
}

#[test]
fn the_name_of_the_company_is_not_enough_but_an_id_and_a_title_are() {
    let tree = Tree::of(
        "//- TAX200D.DSPF
     A          R HEAD
     A                                  1  2'TAX200'
     A                                  1 30'Work with Taxes'
     A          R FOOT
     A                                 22  2'Northern Plant Hire Limited'",
    );
    assert!(identify(&tree, &draw(24, &[(22, 2, "Northern Plant Hire Limited")])).is_empty());
    let found = identify(&tree, &draw(24, &[(1, 2, "TAX200"), (1, 30, "Work with Taxes")]));
    assert_eq!(super::names(&found), ["TAX200D: HEAD"]);
}

#[test]
fn another_title_below_the_name_of_the_company_is_another_screen() {
    let labels = ["Account number", "Trading name", "Street address", "Town or city", "Telephone number"];
    let labels = labels.into_iter().chain(["Payment terms", "Current balance"]);
    let texts = |title| {
        let heading = [(1, 2, "Northern Plant Hire"), (2, 30, title)];
        heading.into_iter().chain((4..).zip(labels.clone()).map(|(row, label)| (row, 2, label))).collect::<Vec<_>>()
    };
    let line = |(row, column, text)| format!("     A{row:35}{column:3}'{text}'\n");
    let source: String = texts("Customer Inquiry").into_iter().map(line).collect();
    let tree = Tree::of(&format!("//- CUSD.DSPF\n     A          R CUS\n{source}"));
    assert_eq!(super::names(&identify(&tree, &draw(24, &texts("Customer Inquiry")))), ["CUSD: CUS"]);
    assert!(identify(&tree, &draw(24, &texts("Supplier Inquiry"))).is_empty());
}

#[test]
fn a_format_of_stock_words_is_never_named() {
    let tree = Tree::of(
        "//- ASK.DSPF
     A          R ASK
     A                                  1 30'Confirm Delete'
     A                                  3  2'Type options, press Enter.'
     A                                  4  2'2=Amend order   4=Remove order'
     A                                 23  2'F3=Exit  F12=Cancel  F6=Add part'",
    );
    let texts = [
        (1, 30, "Confirm Delete"),
        (3, 2, "Type options, press Enter."),
        (4, 2, "2=Amend order   4=Remove order"),
        (23, 2, "F3=Exit  F12=Cancel  F6=Add part"),
    ];
    assert!(identify(&tree, &draw(24, &texts)).is_empty());
}
