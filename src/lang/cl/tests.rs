//! What only the front end can show: odd syntax, recovery, and what must not count.

use super::syntax::{Command, Error, single_statement};
use crate::domain::{HOLE, Language, Name, ObjectKind, TypeKind};
use crate::lang::Input;
use crate::lang::form::{Action, Expr, Op, Parsed, Position, Size, Term};

fn parse(language: Language, text: &str) -> Parsed {
    super::parse(Input { name: Name::new("OWN"), language, copy_member: false, text })
}

/// Compares each statement and then each problem, with its lines.
#[track_caller]
fn check(language: Language, text: &str, expected: &str) {
    let parsed = parse(language, text);
    let body =
        parsed.definitions[0].body.iter().map(|statement| format!("{} {}", statement.span, show(&statement.action)));
    let problems = parsed.problems.iter().map(|problem| format!("{} ! {}", problem.span, problem.message));
    assert_eq!(
        body.chain(problems).collect::<Vec<_>>(),
        expected.split(['\n', ';']).map(str::trim).collect::<Vec<_>>()
    );
}

/// What a command string does. `~` stands for a hole.
fn run(text: &str) -> Option<String> {
    let actions = super::command(&text.replace('~', &HOLE.to_string()))?;
    Some(actions.iter().map(show).collect::<Vec<_>>().join("; "))
}

fn show(action: &Action) -> String {
    let text = match action {
        Action::Call(call) => {
            let arguments: String = call.arguments.iter().map(|argument| format!(" ({})", terms(argument))).collect();
            format!("run {:?} {}{arguments}", call.class, terms(&call.target))
        }
        Action::Refer(refer) => [
            refer.from.as_ref().map(|(_, from)| format!("{}:", terms(from))),
            Some(format!("{:?} {:?} {}", refer.kind, refer.class, terms(&refer.target))),
            refer.copies.as_ref().or(refer.value.as_ref()).map(|source| format!("<{}>", terms(source))),
            refer.option.map(|option| format!("#{option}")),
            refer.label.map(|label| format!("[{label}]")),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" "),
        Action::If(condition) => format!("If {}", terms(condition)),
        Action::ElseIf(condition) => format!("ElseIf {}", terms(condition)),
        Action::Loop(condition) => format!("Loop {}", terms(condition)),
        Action::Return(_) => "Return".into(),
        Action::Assign(name, value, how) => format!("{how:?} {name} = {}", terms(value)),
        Action::Override(made) => format!("Override {} {}", terms(&made.file), terms(&made.to)),
        Action::EndOverride(Some(file), _) => format!("EndOverride {}", terms(file)),
        Action::Create(file) => format!("Create {}", terms(file)),
        Action::DynamicCommand(text, kind) => format!("{kind:?} string {}", terms(text)),
        Action::File(file) => format!("File {} {}", file.name, file.prefix.unwrap().text),
        Action::Io(io) => format!("{:?} {}", io.operation, io.target),
        other => format!("{other:?}"),
    };
    text.trim().replace(HOLE, "~")
}

fn terms(expr: &Expr) -> String {
    let shown = expr.iter().map(|term| match term {
        Term::Name(name) | Term::Special(name) | Term::Builtin(name) => name.to_string(),
        Term::Text(text) | Term::Number(text) => text.to_string(),
        Term::Op(Op::Plus) => "+".into(),
        Term::Op(Op::Open) => "(".into(),
        Term::Op(Op::Close) => ")".into(),
        Term::Op(Op::Comma) => ",".into(),
        Term::Op(op) => format!("{op:?}"),
    });
    shown.collect::<Vec<_>>().join(" ")
}

#[test]
fn cuts_a_command_into_its_parts() {
    let command = Command::parse("? qsys/dspobjd app/*all (*file *pgm) ??Text('it''s (') list((a b) ('c d'))").unwrap();
    assert_eq!((command.prompted, command.library, command.name), (true, Some("qsys"), "dspobjd"));
    let get = |keyword| command.get(keyword, &["OBJ", "OBJTYPE", "DETAIL"]);
    assert_eq!(get("OBJ").unwrap().as_str(), "app/*all");
    assert_eq!(get("OBJTYPE").unwrap().as_str(), "*file *pgm");
    assert_eq!(get("DETAIL"), None);
    assert_eq!(get("TEXT").unwrap().string().unwrap(), "it's (");
    assert_eq!(get("LIST").unwrap().items().map(|item| item.as_str()).collect::<Vec<_>>(), ["a b", "'c d'"]);
}

#[test]
fn refuses_what_is_not_one_command() {
    let error = |text: &str| Command::parse(text).unwrap_err();
    assert_eq!(error("CALL A /* B */"), Error::Comment);
    assert_eq!(error("CALL PGM(A) B"), Error::PositionalAfterKeyword);
    assert_eq!(error("CALL A)"), Error::StrayParenthesis);
    assert_eq!(error("CALL; A"), Error::NoCommand);
    assert_eq!(error(&format!("CALL {}", "(".repeat(201))), Error::TooDeep);
    assert_eq!(single_statement("CALL A\nCALL B"), Err(Error::SeveralCommands));
}

#[test]
fn joins_lines_and_drops_comments() {
    let text = "CALL DAY+\n   END PARM('a -\n b' /* it's */ +\n '/* ') +\n
        /* CALL OLD +\n CALL OLDER */ DSPOBJD APP/*ALL *FILE
        /* never closed\n CALL ONE/* why */
        /*\n CALL OLDEST\n */";
    check(Language::Cl, text, "1-4 run Program DAYEND (a  b) (/* ); 9 run Program ONE");
    assert_eq!(parse(Language::Cl, text).code_lines, 6);
}

#[test]
fn a_bad_statement_costs_only_itself() {
    check(
        Language::Cl,
        "IF (&A = 'X) THEN(DO)\n CALL ONE\n ENDDO\n IF &B THEN (RETURN)\n ENDDO\n DOWHILE &C\n CLRPFM\n ENDPGM\n CALL TWO",
        "1 If; 2 run Program ONE; 3 End; 6 Loop &C; 8 End; 1 ! unclosed quote; 4 ! blank between a keyword and its value
         5 ! ENDDO with no DO; 7 ! CLRPFM has no FILE; 9 ! text after ENDPGM; 6 ! block is never ended",
    );
}

#[test]
fn else_finds_its_if() {
    check(
        Language::Cl,
        "IF (&A) THEN(IF &B (CALL ONE))\n MONMSG CPF0001 *N GOTO OUT\n ELSE DO\n ENDDO
         ELSE IF(&C¬=-1) THEN(RETURN)\n ELSE CHGVAR VAR(%SST(&D 1 2)) VALUE(&E |> x)\n OUT:",
        "1 If &A; 1 If &B; 1 run Program ONE; 2 If %MONMSG ( CPF0001 ); 2 Goto(OUT); 2 End; 3 Else; 4 End
         5 ElseIf &C NotEqual -1; 5 Return; 6 Else; 6 Partial &D = &E PlusBlank X; 6 End; 7 Label(OUT)",
    );
}

#[test]
fn loops_selects_and_subroutines() {
    check(
        Language::Cl,
        "OUTER: DOUNTIL &A\n DOFOR &I 1 &N\n SELECT\n WHEN &B LEAVE OUTER\n OTHERWISE ITERATE\n ENDSELECT\n ENDDO\n ENDDO
         SUBR TIDY\n RTNSUBR\n ENDSUBR",
        "1 Label(OUTER); 1 Loop; 2 Partial &I = 1 , &N; 2 Loop; 4 If &B; 4 Goto(OUTER.END); 5 Else; 5 Iterate; 6 End
         7 End; 1 If &A; 1 Leave; 1 End; 8 End; 8 Label(OUTER.END)
         9 Routine(TIDY, Subroutine); 10 LeaveRoutine; 11 EndRoutine",
    );
}

#[test]
fn declares_files_and_overlays() {
    check(
        Language::Cl,
        "DCLF APP/STOCK\n DCLF ASK OPNID(S)\n RCVF\n SNDRCVF OPNID(S)",
        "1 File STOCK &; 2 File S &S_; 3 Read STOCK; 4 Converse S",
    );
    let parsed = parse(Language::Cl, "DCL &ALL *CHAR 20 'x'\nDCL &PART *DEC (5 2) STG(*DEFINED) DEFVAR(&ALL 11)");
    let [statement] = &parsed.definitions[0].body[..] else { panic!() };
    let Action::Variable(all) = &statement.action else { panic!() };
    assert_eq!((all.initial, all.length), (Some(Term::Text("x".into())), Some(20)));
    assert_eq!(all.subfields[0].position, Some(Position { from: 11, to: 13 }));
}

#[test]
fn commands_have_their_effects() {
    for (text, expected) in [
        ("call &lib/&pgm ((&a *byval) ('x' (*char 5)))", "run Program &LIB + / + &PGM (&A) (x)"),
        ("CPYF A L/B *N *N *REPLACE", "Read File A; Delete File L/B; Insert File L/B <A>"),
        ("CPYF A *PRINT", "Read File A"),
        ("CPYF A B MBROPT(&HOW)", "Read File A; Mention File B; Insert File B <A>"),
        ("CPYFRMSTMF '/a' ('/qsys.lib/' || &L |< '.lib/in.file/in.mbr')", "Insert File ~/IN"),
        ("CPYTOSTMF '/qsys.lib/l.lib/savf.file' '/a'", ""),
        ("CRTDUPOBJ A *LIBL *FILE QTEMP DATA(*YES)", "Read File A; Insert File QTEMP + / + A <A>"),
        ("CRTDUPOBJ A *LIBL *FILE QTEMP", "Create QTEMP + / + A"),
        ("DSPFD A TYPE(*MBR) OUTFILE(L/B)", "Manage File A; Remove File L/B; Insert File L/B"),
        ("OVRDBF A SHARE(*YES)", "EndOverride A"),
        ("RTVDTAARA (*LDA (1 2)) &A", "Partial &A = %RTVDTAARA"),
        ("RTVMBRD &FILE NBRCURRCD(&N)", "Manage File &FILE; Partial &N = %RTVMBRD"),
        ("CHGDTAARA (LAST (1 2)) &A", "Update DataArea LAST <&A>"),
        (
            "SNDPGMMSG MSGID(app0001) MSGF(APPMSG) KEYVAR(&K)",
            "Message MessageFile APPMSG [APP0001]; Partial &K = %SNDPGMMSG",
        ),
        ("SNDPGMMSG MSG('CALL A') MSGID(CPF9898) MSGF(QSYS/QCPFMSG)", ""),
        ("SBMJOB CMD(TIDYUP 1) JOB(LATE)", "Submit Command TIDYUP [job LATE]"),
        ("SBMJOB RQSDTA('CLRPFM A')", "Delete File A"),
        ("SBMJOB RQSDTA('CALL' *BCAT &P)", "Submit string CALL PlusBlank &P"),
        ("SBMJOB CMD(OVRDBF A B)", ""),
        (
            "ADDJOBSCDE J (CALL A) *WEEKLY SCDDAY(*MON *FRI) SCDTIME('02:00')",
            "Submit Program A [job J, weekly on mon fri at 02:00]",
        ),
        ("ADDPFTRG T *AFTER *INSERT P", "T: Trigger Program P [after insert]"),
        ("CRTPGM P MODULE(A B) ENTMOD(B)", "P: Bind Program B [entry]; P: Bind Program A"),
        ("?CLRPFM", "Delete File ~"),
    ] {
        assert_eq!(run(text).as_deref(), Some(expected), "{text}");
    }
}

#[test]
fn a_hole_loses_nothing_that_is_known() {
    assert_eq!(run("CLRPFM FILE(~/WORK~) ~").unwrap(), "Delete File ~/WORK~");
    assert_eq!(run("CPYF FROMFILE(A)~TOFILE(B)").unwrap(), "Read File A; Mention File B; Insert File B <A>");
    assert_eq!(run("SBMJOB CMD(CALL A PARM('~").unwrap(), "Submit Program A");
    for unknown in ["~ A", "CLR~ A", "CPYF FROMFILE(A) ~", "OVRDBF FILE(A) ~", "SBMJOB CMD(~)"] {
        assert_eq!(run(unknown), None, "{unknown}");
    }
}

#[test]
fn build_source_defines_what_it_creates() {
    let text = "!DLTOBJ &O/&N *DTAARA\nCRTDTAARA &O/&N *DEC (7 2) TEXT('Rate')\nCHGDTAARA &N 1";
    let area = &parse(Language::Build, text).definitions[0];
    assert_eq!((area.name.as_str(), area.kind, area.body.len()), ("OWN", ObjectKind::DataArea, 0));
    let field = &area.layout.as_ref().unwrap().formats[0].fields[0];
    assert_eq!(
        (field.kind, field.length, field.decimals),
        (Some(TypeKind::Packed), Some(Size::Is(7)), Some(Size::Is(2)))
    );
    assert_eq!(area.text.as_ref().unwrap().text, "Rate");
}

#[test]
fn definitions_give_prompts_and_exports() {
    let command = parse(Language::Command, "CMD 'Post day'\nQ: QUAL *NAME PROMPT('Ledger' 1)");
    assert_eq!(command.phrases.iter().map(|(.., text)| text).collect::<Vec<_>>(), ["Post day", "Ledger"]);
    let text = "STRPGMEXP\nEXPORT \"now\"\nENDPGMEXP\nSTRPGMEXP *PRV\nEXPORT SYMBOL(gone)\nENDPGMEXP";
    assert_eq!(parse(Language::Binder, text).definitions[0].exports, ["NOW"]);
}

#[test]
fn menu_options_keep_their_numbers() {
    let text = "MAINQQ,1\n* 0001 CALL OLD\n0002 SBMJOB JOB(J)\n0002 CMD(CALL A)\n0010 GO +\n  NEXT\n0011 SIGNOFF";
    check(Language::MenuCommands, text, "3-4 Submit Program A #2 [job J]; 5-6 Call Menu NEXT #10");
    assert_eq!(parse(Language::MenuCommands, text).definitions[0].name, "MAIN");
    check(
        Language::Uim,
        ":VAR NAME=exit.\n:KEYI KEY=F6 ACTION='CALL exit'.F6=Add\n:MENU.\n.* :MENUI OPTION=1 ACTION='CMD CALL OLD'.
         :MENUI OPTION=2 ACTION='CMD CALL A PARM(''x.'' '\n ACTION='&user.)'.\nPost   :HP2.now\n:MENUI ACTION='CMD\n:EMENU.",
        "2 Call Program EXIT #F6 [F6=Add]; 5-7 Call Program A #2 [Post now]; 8 ! unclosed quote",
    );
}

#[test]
fn a_procedure_overrides_before_it_calls() {
    check(
        Language::Ocl,
        "// * 'SURE?'\n// LOAD POST\n// FILE NAME-IN,\n//   LABEL-DAY?1'01'?\n// RUN\nSOME DATA\n/*
// IF ?2?/Y IFF DATAF1-X EVOKE LATER\n// JOBQ 3,APP,NIGHT\n// LOAD $COPY\n// RUN\n// COPYFILE OUTPUT-DISK\n// END\nTIDY,APP 1,2",
        "3-4 Override IN DAY~; 2-5 run Program POST; 5 EndOverride IN; 8 If; 8 Submit Program LATER; 8 End
         9 Submit Program APP/NIGHT; 10-11 run Program $COPY; 14 run Program APP/TIDY",
    );
}

#[test]
fn a_build_file_only_ties_objects_together() {
    check(
        Language::Make,
        "X := A.PGM: B.MODULE\nP.PGM: A.MODULE \\\n  S.SRVPGM T.FILE # B.MODULE\nC.CMD: c.cmdsrc P.PGM\nD.CMD: P.PGM
D.CMD: private PGM := Q\n%.PGM: %.MODULE\n        system \"CLRPFM T\"\n        -system -s \"CRTCMD $(LIB)/E P\"",
        "2-3 P: Bind Program A [entry]; 2-3 P: Bind ServiceProgram S; 4 C: Call Program P; 6 D: Call Program Q
         9 ~/E: Call Program P",
    );
}
