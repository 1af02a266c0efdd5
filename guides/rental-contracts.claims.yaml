format: 1
concept: rental contracts
effort: standard
tables:
- RACTHP
- RACTLP
- RACSLT
programs:
- RA100R
- RACTHT1
- RA130R
- RA190R
- RA200R
- BL200R
- RA120R
- SY700R
- RA195R
- RA105R
- RA900S
words:
- hire contracts
- hires
- contract lines
added:
- RA105R
- RA900S
researched:
- RA100R
- RACTHT1
- RA130R
- RA190R
- RA200R
- BL200R
- RA120R
- SY700R
- RA195R
- RA105R
- RA900S
left_out:
  involved:
  - BL200C
  - RAMAIN
  - SY010C
  related:
  - RA510C
claims:
- claim: RA100R puts a unit on hire at a RACTLP.CLRATE of zero, without warning, when GetDayRate finds no rate for its class.
  verdict: confirmed
  settled_by: model
  judged: 6ec3632241fb083d
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:50
    quote: 'CLRATE = GetDayRate(EQCLAS : Today);'
    routine: 6c272f4dda33
    step: 13
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    routine: 6c272f4dda33
    step: 17
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:57
    quote: S2MSG = %trim(EQDESC) + ' is on hire';
    routine: 6c272f4dda33
    step: 20
- claim: HireDays in RA900S counts every calendar day between two dates, Sundays included, although its comment says Sundays are free.
  verdict: confirmed
  settled_by: model
  judged: 6d7abfbc8b07e3f3
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:54
    quote: 'return %diff(%date(toDate : *iso) : %date(fromDate : *iso) : *days);'
    routine: 55fab33639dc
    step: 6
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:48
    quote: dcl-proc HireDays export;
    routine: 55fab33639dc
    step: 1
- claim: 'RA120R does not close the contract on the last return, despite its header comment: the RACTHP update is commented out.'
  verdict: unverifiable
  settled_by: model
  judged: e14915013d65dea9
  shown: surprise
  reason: '"the RACTHP update is commented out": the challenger pasted no line of a routine that has to do with RACTHP'
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:1
    quote: '* RA120R - Off hire. Closes the contract on the last return.'
    routine: aa8fd8dad8b7
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:19
    quote: C CHKIN BEGSR
    routine: 447abfc24a02
    step: 1
- claim: Option 7 in the RA200R inquiry adds seven days to the contract's due date RACTHP.CHDUDT with no confirmation.
  verdict: confirmed
  settled_by: model
  judged: 1f5cbc87e79c7e0d
  shown: surprise
  facts:
  - RA200R sets RACTHP.CHDUDT
  evidence:
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:45
    quote: if SFOPT = '7';
    routine: 915ccc3d3927
    step: 4
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:46
    quote: chain SFCTNO HDRUPD;
    routine: 915ccc3d3927
    step: 5
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:48
    quote: 'U_CHDUDT = %dec(%date(U_CHDUDT : *iso) + %days(7) : *iso);'
    routine: 915ccc3d3927
    step: 7
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:49
    quote: update HDRUPD;
    routine: 915ccc3d3927
    step: 8
- claim: RA105R does not test the SQL result of its arrears query, so a failed query lets the account pass.
  verdict: confirmed
  settled_by: model
  judged: b1a5dfee6b53253e
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:32
    quote: select coalesce(sum(AMOUNT_DUE), 0) into :arrears
    routine: 34cb043e1948
    step: 23
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:34
    quote: where ACCOUNT_NUMBER = :ACACNO and INVOICE_DATE < :cutoff;
    routine: 34cb043e1948
    step: 25
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:35
    quote: if arrears > 0;
    routine: 34cb043e1948
    step: 26
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:14
    quote: dcl-s arrears packed(11:2);
    routine: 34cb043e1948
    step: 9
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:18
    quote: reason = ' ';
    routine: 34cb043e1948
    step: 11
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:40
    quote: '*inlr = *on;'
    routine: 34cb043e1948
    step: 30
- claim: RA100R writes the RACTHP header before any unit is entered, so F3 or F12 on the first unit screen leaves an open contract with no lines.
  verdict: confirmed
  settled_by: model
  judged: 21a0c50b914c2eba
  shown: surprise
  facts:
  - RA100R inserts into RACTHP
  - RA100R sets RACTHP.CHSTAT to 'O'
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:32
    quote: exsr AddHdr;
    routine: 682860bb4307
    step: 28
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:33
    quote: exsr AddLines;
    routine: 682860bb4307
    step: 29
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:40
    quote: exfmt RA100B;
    routine: 6c272f4dda33
    step: 3
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    routine: 77689a515de6
    step: 8
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:41
    quote: dow not *in03 and not *in12;
    routine: 6c272f4dda33
    step: 4
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:70
    quote: C MOVE 'O' CHSTAT
    routine: 77689a515de6
    step: 7
- claim: RA200R option 7 leaves CHSTAT unchanged, so a late contract ('L') stays late even when extended past today.
  verdict: confirmed
  settled_by: model
  judged: dcbfa148379b4966
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:46
    quote: chain SFCTNO HDRUPD;
    routine: 915ccc3d3927
    step: 5
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:48
    quote: 'U_CHDUDT = %dec(%date(U_CHDUDT : *iso) + %days(7) : *iso);'
    routine: 915ccc3d3927
    step: 7
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:49
    quote: update HDRUPD;
    routine: 915ccc3d3927
    step: 8
- claim: RA100R does not check the depot typed into RACTHP.CHDEPO against the depot table before writing the contract.
  verdict: confirmed
  settled_by: model
  judged: 565bab3cf33aceba
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:18
    quote: exfmt RA100A;
    routine: 682860bb4307
    step: 14
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:22
    quote: 'CheckCredit(CHACNO : Reason);'
    routine: 682860bb4307
    step: 18
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:32
    quote: exsr AddHdr;
    routine: 682860bb4307
    step: 28
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    routine: 77689a515de6
    step: 8
- claim: These lines help to answer the question "When is a customer refused a new hire?"
  verdict: confirmed
  settled_by: model
  judged: ec207b880f10acb0
  shown:
    question: When is a customer refused a new hire?
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:22
    quote: 'CheckCredit(CHACNO : Reason);'
    routine: 682860bb4307
    step: 18
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:26
    quote: when Reason <> ' ';
    routine: 682860bb4307
    step: 22
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:21
    quote: when not %found(RAACMP) or ACDLT = 'D';
    routine: 34cb043e1948
    step: 14
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:25
    quote: when ACBAL > ACCRLM;
    routine: 34cb043e1948
    step: 18
- claim: These lines help to answer the question "Where does a hire's daily rate come from?"
  verdict: confirmed
  settled_by: model
  judged: 5ad877d31a4ffcaf
  shown:
    question: Where does a hire's daily rate come from?
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:50
    quote: 'CLRATE = GetDayRate(EQCLAS : Today);'
    routine: 6c272f4dda33
    step: 13
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:20
    quote: return RTDAY;
    routine: 69e0afb72ffe
    step: 9
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:63
    quote: 'setgt (class : onDate) RARATR;'
    routine: c15f6d110a92
    step: 6
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:64
    quote: readpe (class) RARATR;
    routine: c15f6d110a92
    step: 7
- claim: These lines help to answer the question "How is a hire extended?"
  verdict: confirmed
  settled_by: model
  judged: ec570cca64f775bd
  shown:
    question: How is a hire extended?
  evidence:
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:45
    quote: if SFOPT = '7';
    routine: 915ccc3d3927
    step: 4
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:48
    quote: 'U_CHDUDT = %dec(%date(U_CHDUDT : *iso) + %days(7) : *iso);'
    routine: 915ccc3d3927
    step: 7
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:49
    quote: update HDRUPD;
    routine: 915ccc3d3927
    step: 8
- claim: These lines help to answer the question "What happens when equipment comes back?"
  verdict: confirmed
  settled_by: model
  judged: e31d8c3db7bc838f
  shown:
    question: What happens when equipment comes back?
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:24
    quote: C MOVE 'R' CLSTAT
    routine: 447abfc24a02
    step: 6
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:25
    quote: C UPDATE ONHIRE
    routine: 447abfc24a02
    step: 7
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:26
    quote: C MOVE 'A' EQSTAT
    routine: 447abfc24a02
    step: 8
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
- claim: These lines help to answer the question "When is a hire billed, and for how much?"
  verdict: confirmed
  settled_by: model
  judged: 2f75f08a6fafcb0c
  shown:
    question: When is a hire billed, and for how much?
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37
    quote: if CLSTAT = 'R'
    routine: ec78c492583f
    step: 30
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:38
    quote: 'or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
    routine: ec78c492583f
    step: 31
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:66
    quote: 'ILDAYS = %max(1 : HireDays(CLBTDT : upTo));'
    routine: cd6040a7b917
    step: 16
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:68
    quote: ILAMT = ILDAYS * ILRATE;
    routine: cd6040a7b917
    step: 18
- claim: These lines help to answer the question "When does a contract count as overdue?"
  verdict: confirmed
  settled_by: model
  judged: 599726ac6f1b34cf
  shown:
    question: When does a contract count as overdue?
  evidence:
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:10
    quote: C IF CHDUDT < Today
    routine: 1aefa750aeb6
    step: 8
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:13
    quote: C EXCEPT LATE
    routine: 1aefa750aeb6
    step: 11
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:5
    quote: C IF CHSTAT = 'O' AND CHDUDT < Today
    routine: 00abd2f31d15
    step: 3
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:6
    quote: C EVAL CHSTAT = 'L'
    routine: 00abd2f31d15
    step: 4
- claim: These lines help to answer the question "When is a contract closed?"
  verdict: confirmed
  settled_by: model
  judged: de17242a68372f4b
  shown:
    question: When is a contract closed?
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:13
    quote: set CHSTAT = 'C', CHCLDT = :today
    routine: 96890a2b4c60
    step: 8
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:14
    quote: where h.CHSTAT <> 'C'
    routine: 96890a2b4c60
    step: 9
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:15
    quote: and not exists (select 1 from RACTLP l
    routine: 96890a2b4c60
    step: 10
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:17
    quote: and l.CLSTAT <> 'B');
    routine: 96890a2b4c60
    step: 12
- claim: These lines belong under the heading "Check credit"
  verdict: confirmed
  settled_by: model
  judged: d81152f6ddf38da3
  shown:
    heading: Check credit
  facts:
  - RA100R calls RA105R
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:22
    quote: 'CheckCredit(CHACNO : Reason);'
    routine: 682860bb4307
    step: 18
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:26
    quote: when Reason <> ' ';
    routine: 682860bb4307
    step: 22
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:27
    quote: S1MSG = 'Refer to credit control, reason ' + Reason;
    routine: 682860bb4307
    step: 23
- claim: RA100R refuses a new contract when the credit check returns any non-blank reason, with no override.
  verdict: confirmed
  settled_by: model
  judged: 51ffb83c25ced031
  shown:
    feature: Check credit
  facts:
  - RA100R calls RA105R
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:24
    quote: when Reason = 'N';
    routine: 682860bb4307
    step: 20
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:26
    quote: when Reason <> ' ';
    routine: 682860bb4307
    step: 22
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:30
    quote: other;
    routine: 682860bb4307
    step: 26
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:32
    quote: exsr AddHdr;
    routine: 682860bb4307
    step: 28
- claim: RA105R returns credit refusal 'N' for an account that is missing from RAACMP or deleted (ACDLT 'D').
  verdict: confirmed
  settled_by: model
  judged: 8e9f53c5403a3e11
  shown:
    feature: Check credit
  facts:
  - RA105R tests RAACMP.ACDLT against 'D'
  evidence:
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:19
    quote: chain account RAACMR;
    routine: 34cb043e1948
    step: 12
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:21
    quote: when not %found(RAACMP) or ACDLT = 'D';
    routine: 34cb043e1948
    step: 14
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:22
    quote: reason = 'N';
    routine: 34cb043e1948
    step: 15
- claim: RA105R returns credit refusal 'S' for a live account on stop (RAACMP.ACHOLD 'Y'), ahead of the limit and arrears tests.
  verdict: confirmed
  settled_by: model
  judged: d3be85b4bfc15bb9
  shown:
    feature: Check credit
  facts:
  - RA105R tests RAACMP.ACHOLD against 'Y'
  evidence:
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:21
    quote: when not %found(RAACMP) or ACDLT = 'D';
    routine: 34cb043e1948
    step: 14
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:23
    quote: when ACHOLD = 'Y';
    routine: 34cb043e1948
    step: 16
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:24
    quote: reason = 'S';
    routine: 34cb043e1948
    step: 17
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:25
    quote: when ACBAL > ACCRLM;
    routine: 34cb043e1948
    step: 18
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:29
    quote: other;
    routine: 34cb043e1948
    step: 20
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:35
    quote: if arrears > 0;
    routine: 34cb043e1948
    step: 26
- claim: RA105R returns credit refusal 'L' for a live account not on stop when the balance ACBAL is strictly above the limit ACCRLM.
  verdict: confirmed
  settled_by: model
  judged: 918238f6cb103659
  shown:
    feature: Check credit
  evidence:
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:21
    quote: when not %found(RAACMP) or ACDLT = 'D';
    routine: 34cb043e1948
    step: 14
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:23
    quote: when ACHOLD = 'Y';
    routine: 34cb043e1948
    step: 16
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:25
    quote: when ACBAL > ACCRLM;
    routine: 34cb043e1948
    step: 18
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:26
    quote: reason = 'L';
    routine: 34cb043e1948
    step: 19
- claim: RA105R returns arrears refusal 'A' when the earlier tests pass and the account's unpaid invoices (IHSTAT 'U') dated more than 60 days ago have a positive total due.
  verdict: confirmed
  settled_by: model
  judged: 03d0c4de28ada1e6
  shown:
    feature: Check credit
  evidence:
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:29
    quote: other;
    routine: 34cb043e1948
    step: 20
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:35
    quote: if arrears > 0;
    routine: 34cb043e1948
    step: 26
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:36
    quote: reason = 'A';
    routine: 34cb043e1948
    step: 27
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:30
    quote: 'cutoff = %dec(%date() - %days(60) : *iso);'
    routine: 34cb043e1948
    step: 21
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:34
    quote: where ACCOUNT_NUMBER = :ACACNO and INVOICE_DATE < :cutoff;
    routine: 34cb043e1948
    step: 25
  - at: tests/sample/QSQLSRC/BLOPNV.VIEW:13
    quote: WHERE I.IHSTAT = 'U';
    routine: e9d491bf6a6a
    step: 12
- claim: These lines belong under the heading "Open a contract"
  verdict: confirmed
  settled_by: model
  judged: 3c8b4fd1c7b5736c
  shown:
    heading: Open a contract
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:42
    quote: chain S2UNIT FLEQMR;
    routine: 6c272f4dda33
    step: 5
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:43
    quote: if not %found(FLEQMP) or EQDLT = 'D' or EQSTAT <> 'A';
    routine: 6c272f4dda33
    step: 6
- claim: RA100R refuses a unit that is missing from FLEQMP, is deleted (EQDLT 'D') or is not available (EQSTAT other than 'A').
  verdict: confirmed
  settled_by: model
  judged: 4719fd96bd2bced5
  shown:
    feature: Open a contract
  facts:
  - RA100R tests FLEQMP.EQDLT against 'D'
  - RA100R tests FLEQMP.EQSTAT against 'A'
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:42
    quote: chain S2UNIT FLEQMR;
    routine: 6c272f4dda33
    step: 5
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:43
    quote: if not %found(FLEQMP) or EQDLT = 'D' or EQSTAT <> 'A';
    routine: 6c272f4dda33
    step: 6
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:45
    quote: S2MSG = 'Unit is not available for hire';
    routine: 6c272f4dda33
    step: 8
- claim: RA100R refuses a due-back date (CHDUDT) numerically below today's YYYYMMDD, without checking that it is a real calendar date.
  verdict: confirmed
  settled_by: model
  judged: e5a0eddd212d17f4
  shown:
    feature: Open a contract
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:16
    quote: 'Today = %dec(%date() : *iso);'
    routine: 682860bb4307
    step: 12
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:28
    quote: when CHDUDT < Today;
    routine: 682860bb4307
    step: 24
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:29
    quote: S1MSG = 'Due back date is in the past';
    routine: 682860bb4307
    step: 25
- claim: RA100R takes the contract number CHCTNO from data area RANXCT before adding 1 to it, so RANXCT holds the next unused number.
  verdict: confirmed
  settled_by: model
  judged: f8942b21ff06fdcd
  shown:
    feature: Open a contract
  facts:
  - RA100R sets RACTHP.CHCTNO
  - RA100R updates RANXCT
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:11
    quote: D NxtCtr S 7P 0 DTAARA(RANXCT)
    routine: 682860bb4307
    step: 8
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:65
    quote: C *LOCK IN NxtCtr
    routine: 77689a515de6
    step: 2
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:66
    quote: C Z-ADD NxtCtr CHCTNO
    routine: 77689a515de6
    step: 3
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:67
    quote: C ADD 1 NxtCtr
    routine: 77689a515de6
    step: 4
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:68
    quote: C OUT NxtCtr
    routine: 77689a515de6
    step: 5
- claim: GetDayRate in RA900S returns RARATP.RTDAY from the class's latest rate effective on or before the given date.
  verdict: confirmed
  settled_by: model
  judged: 39a011a0c3faca1c
  shown:
    feature: Open a contract
  facts:
  - RA900S reads RARATP
  evidence:
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:17
    quote: 'if not FindRate(class : onDate);'
    routine: 69e0afb72ffe
    step: 6
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:20
    quote: return RTDAY;
    routine: 69e0afb72ffe
    step: 9
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:63
    quote: 'setgt (class : onDate) RARATR;'
    routine: c15f6d110a92
    step: 6
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:64
    quote: readpe (class) RARATR;
    routine: c15f6d110a92
    step: 7
- claim: These lines belong under the heading "Extend a hire"
  verdict: confirmed
  settled_by: model
  judged: 60c8527f42f69afb
  shown:
    heading: Extend a hire
  evidence:
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:45
    quote: if SFOPT = '7';
    routine: 915ccc3d3927
    step: 4
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:48
    quote: 'U_CHDUDT = %dec(%date(U_CHDUDT : *iso) + %days(7) : *iso);'
    routine: 915ccc3d3927
    step: 7
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:49
    quote: update HDRUPD;
    routine: 915ccc3d3927
    step: 8
- claim: RA200R option 7 extends a contract without any credit check on the account.
  verdict: confirmed
  settled_by: model
  judged: 99a3d962027728d5
  shown:
    feature: Extend a hire
  evidence:
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:45
    quote: if SFOPT = '7';
    routine: 915ccc3d3927
    step: 4
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:47
    quote: if %found(RACTHP);
    routine: 915ccc3d3927
    step: 6
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:48
    quote: 'U_CHDUDT = %dec(%date(U_CHDUDT : *iso) + %days(7) : *iso);'
    routine: 915ccc3d3927
    step: 7
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:49
    quote: update HDRUPD;
    routine: 915ccc3d3927
    step: 8
- claim: RA195R decides that a hire is overdue from RACTHP.CHDUDT being before today, without looking at the late status in CHSTAT.
  verdict: confirmed
  settled_by: model
  judged: 2e03229851f3f680
  shown:
    feature: Chase overdue hires
  evidence:
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:6
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: 1aefa750aeb6
    step: 4
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:8
    quote: C READ RACTLJR
    routine: 1aefa750aeb6
    step: 6
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:10
    quote: C IF CHDUDT < Today
    routine: 1aefa750aeb6
    step: 8
- claim: RA190R marks an open contract (CHSTAT 'O') late ('L') when its due date CHDUDT is before today.
  verdict: confirmed
  settled_by: model
  judged: 6e343bb4af9c0869
  shown:
    feature: Chase overdue hires
  facts:
  - RA190R sets RACTHP.CHSTAT to 'L'
  evidence:
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:5
    quote: C IF CHSTAT = 'O' AND CHDUDT < Today
    routine: 00abd2f31d15
    step: 3
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:6
    quote: C EVAL CHSTAT = 'L'
    routine: 00abd2f31d15
    step: 4
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:7
    quote: C UPDATE RACTHR
    routine: 00abd2f31d15
    step: 5
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:11
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: 3f87cef3fd43
    step: 2
- claim: These lines belong under the heading "Return equipment"
  verdict: confirmed
  settled_by: model
  judged: 4fb531d7e973d6f9
  shown:
    heading: Return equipment
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:9
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: aa8fd8dad8b7
    step: 6
- claim: RA120R records a return by setting RACTLP.CLSTAT to 'R' and CLINDT to the day the program was started, with no way to enter another date.
  verdict: confirmed
  settled_by: model
  judged: daa6b289ac8cf376
  shown:
    feature: Return equipment
  facts:
  - RA120R sets RACTLP.CLSTAT to 'R'
  - RA120R sets RACTLP.CLINDT
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:24
    quote: C MOVE 'R' CLSTAT
    routine: 447abfc24a02
    step: 6
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:25
    quote: C UPDATE ONHIRE
    routine: 447abfc24a02
    step: 7
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:9
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: aa8fd8dad8b7
    step: 6
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:23
    quote: C Z-ADD Today CLINDT
    routine: 447abfc24a02
    step: 5
- claim: RA120R opens a damage work order (FLWOHP.WOTYPE 'D') carrying the contract number when the return is marked damaged.
  verdict: confirmed
  settled_by: model
  judged: 3a2d1618ecb6d7fb
  shown:
    feature: Return equipment
  facts:
  - RA120R inserts into FLWOHP
  - RA120R sets FLWOHP.WOTYPE to 'D'
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:33
    quote: C S2DAMG IFEQ 'Y'
    routine: 447abfc24a02
    step: 10
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:36
    quote: C MOVE 'D' WOTYPE
    routine: 447abfc24a02
    step: 13
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:37
    quote: C Z-ADD CLCTNO WOCTNO
    routine: 447abfc24a02
    step: 14
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
- claim: These lines belong under the heading "Bill a hire"
  verdict: confirmed
  settled_by: model
  judged: e6a258d7fb28fa24
  shown:
    heading: Bill a hire
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:11
    quote: dcl-c CYCLE_DAYS 28;
    routine: ec78c492583f
    step: 7
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:38
    quote: 'or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
    routine: ec78c492583f
    step: 31
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:39
    quote: exsr BillLine;
    routine: ec78c492583f
    step: 32
- claim: BL200R bills a RACTLP line still on hire (CLSTAT 'O') once 28 or more days have passed since its billed-to date CLBTDT.
  verdict: confirmed
  settled_by: model
  judged: afc258b78100f6ef
  shown:
    feature: Bill a hire
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:11
    quote: dcl-c CYCLE_DAYS 28;
    routine: ec78c492583f
    step: 7
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:38
    quote: 'or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
    routine: ec78c492583f
    step: 31
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:39
    quote: exsr BillLine;
    routine: ec78c492583f
    step: 32
- claim: BL200R bills a returned line (CLSTAT 'R') up to its return date CLINDT and marks it finally billed ('B').
  verdict: confirmed
  settled_by: model
  judged: 5a7e72327a3bc9df
  shown:
    feature: Bill a hire
  facts:
  - BL200R sets RACTLP.CLSTAT to 'B'
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37
    quote: if CLSTAT = 'R'
    routine: ec78c492583f
    step: 30
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:59
    quote: if CLSTAT = 'R';
    routine: cd6040a7b917
    step: 9
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:60
    quote: upTo = CLINDT;
    routine: cd6040a7b917
    step: 10
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:66
    quote: 'ILDAYS = %max(1 : HireDays(CLBTDT : upTo));'
    routine: cd6040a7b917
    step: 16
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:61
    quote: CLSTAT = 'B';
    routine: cd6040a7b917
    step: 11
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:75
    quote: update RACTLR;
    routine: cd6040a7b917
    step: 25
- claim: BL200R charges at least one day per billed line, so a unit returned on its billed-to date CLBTDT is charged one more day.
  verdict: confirmed
  settled_by: model
  judged: e258e9d32313e27e
  shown:
    feature: Bill a hire
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:66
    quote: 'ILDAYS = %max(1 : HireDays(CLBTDT : upTo));'
    routine: cd6040a7b917
    step: 16
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:68
    quote: ILAMT = ILDAYS * ILRATE;
    routine: cd6040a7b917
    step: 18
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37
    quote: if CLSTAT = 'R'
    routine: ec78c492583f
    step: 30
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:60
    quote: upTo = CLINDT;
    routine: cd6040a7b917
    step: 10
- claim: BL200R prices a line as days times the RACTLP.CLRATE stored on it, with no weekly rate or late surcharge.
  verdict: confirmed
  settled_by: model
  judged: 19757a8f3b304c22
  shown:
    feature: Bill a hire
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:66
    quote: 'ILDAYS = %max(1 : HireDays(CLBTDT : upTo));'
    routine: cd6040a7b917
    step: 16
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:67
    quote: ILRATE = CLRATE;
    routine: cd6040a7b917
    step: 17
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:68
    quote: ILAMT = ILDAYS * ILRATE;
    routine: cd6040a7b917
    step: 18
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    routine: cd6040a7b917
    step: 22
- claim: BL200R adds 12% to each line's charge when the contract has the damage waiver (CHWAIV 'Y').
  verdict: confirmed
  settled_by: model
  judged: e3b7880269157099
  shown:
    feature: Bill a hire
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:12
    quote: dcl-c WAIVER_UPLIFT 1.12;
    routine: ec78c492583f
    step: 8
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:30
    quote: exec sql fetch LIVE into :IHCTNO, :IHACNO, :depot, :waiver;
    routine: ec78c492583f
    step: 23
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:69
    quote: if waiver = 'Y';
    routine: cd6040a7b917
    step: 19
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:70
    quote: eval(h) ILAMT = ILAMT * WAIVER_UPLIFT;
    routine: cd6040a7b917
    step: 20
- claim: GetTaxPct in RA900S returns zero tax for a depot that is not in SYDEPP.
  verdict: confirmed
  settled_by: model
  judged: 65d2c42fa9c92d1a
  shown:
    feature: Bill a hire
  evidence:
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:40
    quote: chain depot SYDEPR;
    routine: 973ec1a3ba3d
    step: 5
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:41
    quote: if %found(SYDEPP);
    routine: 973ec1a3ba3d
    step: 6
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:44
    quote: return 0;
    routine: 973ec1a3ba3d
    step: 9
- claim: These lines belong under the heading "Close a contract"
  verdict: confirmed
  settled_by: model
  judged: 6f42abeebcea5abd
  shown:
    heading: Close a contract
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:12
    quote: update RACTHP h
    routine: 96890a2b4c60
    step: 7
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:13
    quote: set CHSTAT = 'C', CHCLDT = :today
    routine: 96890a2b4c60
    step: 8
- claim: RA130R closes a contract (CHSTAT 'C', CHCLDT today) when none of its RACTLP lines has a CLSTAT other than 'B' (finally billed).
  verdict: confirmed
  settled_by: model
  judged: b29634180ef8e8dd
  shown:
    feature: Close a contract
  facts:
  - RA130R sets RACTHP.CHSTAT to 'C'
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:13
    quote: set CHSTAT = 'C', CHCLDT = :today
    routine: 96890a2b4c60
    step: 8
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:15
    quote: and not exists (select 1 from RACTLP l
    routine: 96890a2b4c60
    step: 10
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:16
    quote: where l.CLCTNO = h.CHCTNO
    routine: 96890a2b4c60
    step: 11
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:17
    quote: and l.CLSTAT <> 'B');
    routine: 96890a2b4c60
    step: 12
- claim: RA130R also closes a RACTHP contract that has no RACTLP lines at all.
  verdict: confirmed
  settled_by: model
  judged: 0bf2eabb5613e4a1
  shown:
    feature: Close a contract
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:13
    quote: set CHSTAT = 'C', CHCLDT = :today
    routine: 96890a2b4c60
    step: 8
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:15
    quote: and not exists (select 1 from RACTLP l
    routine: 96890a2b4c60
    step: 10
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:16
    quote: where l.CLCTNO = h.CHCTNO
    routine: 96890a2b4c60
    step: 11
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:17
    quote: and l.CLSTAT <> 'B');
    routine: 96890a2b4c60
    step: 12
- claim: RA130R closes a contract without checking that its invoices are paid.
  verdict: confirmed
  settled_by: model
  judged: 34a569bb379eab0f
  shown:
    feature: Close a contract
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:14
    quote: where h.CHSTAT <> 'C'
    routine: 96890a2b4c60
    step: 9
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:15
    quote: and not exists (select 1 from RACTLP l
    routine: 96890a2b4c60
    step: 10
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:16
    quote: where l.CLCTNO = h.CHCTNO
    routine: 96890a2b4c60
    step: 11
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:17
    quote: and l.CLSTAT <> 'B');
    routine: 96890a2b4c60
    step: 12
- claim: RA100R starts each RACTLP line on hire (CLSTAT 'O') with its out date CLOUDT and billed-to date CLBTDT both set to the day the program was started, as YYYYMMDD.
  verdict: confirmed
  settled_by: model
  judged: a0a4d17606967426
  shown: before_sql
  facts:
  - RA100R sets RACTLP.CLSTAT to 'O'
  - RA100R sets RACTLP.CLOUDT
  - RA100R sets RACTLP.CLBTDT
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:16
    quote: 'Today = %dec(%date() : *iso);'
    routine: 682860bb4307
    step: 12
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:51
    quote: CLOUDT = Today;
    routine: 6c272f4dda33
    step: 14
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:53
    quote: CLSTAT = 'O';
    routine: 6c272f4dda33
    step: 16
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    routine: 6c272f4dda33
    step: 17
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:52
    quote: CLBTDT = Today;
    routine: 6c272f4dda33
    step: 15
- claim: BL200R moves RACTLP.CLBTDT to today when it bills a running hire, so the next 28 days count from the billing run.
  verdict: confirmed
  settled_by: model
  judged: 36ce4c6882081487
  shown: before_sql
  facts:
  - BL200R sets RACTLP.CLBTDT
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:58
    quote: upTo = today;
    routine: cd6040a7b917
    step: 8
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:74
    quote: CLBTDT = upTo;
    routine: cd6040a7b917
    step: 24
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:75
    quote: update RACTLR;
    routine: cd6040a7b917
    step: 25
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:11
    quote: dcl-c CYCLE_DAYS 28;
    routine: ec78c492583f
    step: 7
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:38
    quote: 'or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
    routine: ec78c492583f
    step: 31
- claim: RA130R sets RACTHP.CHCLDT to the YYYYMMDD date of its own run, which need not be the day the last unit came back.
  verdict: confirmed
  settled_by: model
  judged: 1843af98cd88d285
  shown: before_sql
  facts:
  - RA130R sets RACTHP.CHCLDT
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:9
    quote: 'today = %dec(%date() : *iso);'
    routine: 96890a2b4c60
    step: 5
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:12
    quote: update RACTHP h
    routine: 96890a2b4c60
    step: 7
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:13
    quote: set CHSTAT = 'C', CHCLDT = :today
    routine: 96890a2b4c60
    step: 8
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:15
    quote: and not exists (select 1 from RACTLP l
    routine: 96890a2b4c60
    step: 10
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:17
    quote: and l.CLSTAT <> 'B');
    routine: 96890a2b4c60
    step: 12
- claim: RACTLL1 is unique on CLUNIT over lines with CLSTAT 'O', so a unit cannot be on hire on two RACTLP lines at once.
  verdict: confirmed
  settled_by: model
  judged: 1573e88373fb3aee
  shown: before_sql
  facts:
  - RACTLL1 is uniquely keyed by CLUNIT
  evidence:
  - at: tests/sample/QDDSSRC/RACTLL1.LF:2
    quote: A UNIQUE
    routine: 1abeda46cb3d
    step: 1
  - at: tests/sample/QDDSSRC/RACTLL1.LF:3
    quote: A R RACTLR PFILE(RACTLP)
    routine: 1abeda46cb3d
    step: 2
  - at: tests/sample/QDDSSRC/RACTLL1.LF:4
    quote: A K CLUNIT
    routine: 1abeda46cb3d
    step: 3
  - at: tests/sample/QDDSSRC/RACTLL1.LF:5
    quote: A S CLSTAT COMP(EQ 'O')
    routine: 1abeda46cb3d
    step: 4
- claim: RACTHT1 does not fire on insert, so it logs no RACSLT row for the opening of a contract.
  verdict: confirmed
  settled_by: model
  judged: 32643131949201a1
  shown: before_sql
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:1
    quote: CREATE OR REPLACE TRIGGER RACTHT1
    routine: 6275fdd11b57
    step: 1
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:2
    quote: AFTER UPDATE OF CHSTAT, CHDUDT ON RACTHP
    routine: 6275fdd11b57
    step: 2
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:8
    quote: INSERT INTO CONTRACT_STATUS_LOG
    routine: 6275fdd11b57
    step: 8
- claim: RACTHT1 logs a change of due date alone as a RACSLT row whose OLD_STATUS equals NEW_STATUS, so counting rows overcounts status changes.
  verdict: confirmed
  settled_by: model
  judged: a50e394994e008b9
  shown: before_sql
  facts:
  - RACTHT1 inserts into RACSLT
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:6
    quote: WHEN (O.CHSTAT <> N.CHSTAT OR O.CHDUDT <> N.CHDUDT)
    routine: 6275fdd11b57
    step: 6
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:8
    quote: INSERT INTO CONTRACT_STATUS_LOG
    routine: 6275fdd11b57
    step: 8
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:9
    quote: (CONTRACT_NUMBER, OLD_STATUS, NEW_STATUS, NEW_DUE_DATE)
    routine: 6275fdd11b57
    step: 9
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:10
    quote: VALUES (N.CHCTNO, O.CHSTAT, N.CHSTAT, N.CHDUDT);
    routine: 6275fdd11b57
    step: 10
- claim: SY700R deletes RACSLT history rows logged more than three years ago, whether or not the contract is still open.
  verdict: confirmed
  settled_by: model
  judged: 3f8dae28d0c8d3ae
  shown: before_sql
  facts:
  - SY700R deletes from RACSLT
  evidence:
  - at: tests/sample/QRPGLESRC/SY700R.SQLRPGLE:10
    quote: cutoff = %timestamp() - %years(3);
    routine: fbfb6cfe46dd
    step: 6
  - at: tests/sample/QRPGLESRC/SY700R.SQLRPGLE:11
    quote: stmt = 'DELETE FROM CONTRACT_STATUS_LOG WHERE LOGGED_AT < ?';
    routine: fbfb6cfe46dd
    step: 7
  - at: tests/sample/QRPGLESRC/SY700R.SQLRPGLE:14
    quote: exec sql execute PURGE using :cutoff;
    routine: fbfb6cfe46dd
    step: 10
- claim: RA200R lists the chosen account's contracts through RACTHL1, which leaves out closed ones (CHSTAT 'C').
  verdict: confirmed
  settled_by: model
  judged: a7daadcb1eeaa13b
  shown: before_sql
  facts:
  - RA200R reads RACTHL1
  evidence:
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:27
    quote: setll SCACNO RACTHL1;
    routine: 884cb166c3a1
    step: 7
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:28
    quote: reade SCACNO RACTHL1;
    routine: 884cb166c3a1
    step: 8
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:36
    quote: write RA200S;
    routine: 884cb166c3a1
    step: 16
  - at: tests/sample/QDDSSRC/RACTHL1.LF:2
    quote: A R RACTHR PFILE(RACTHP)
    routine: 2e71e8aa701c
    step: 1
  - at: tests/sample/QDDSSRC/RACTHL1.LF:5
    quote: A O CHSTAT COMP(EQ 'C')
    routine: 2e71e8aa701c
    step: 4
- claim: These lines belong under the heading "Chase overdue hires"
  verdict: refuted
  settled_by: model
  judged: 619594ad85e6c242
  shown:
    heading: Chase overdue hires
  reason: The lines only print a list of overdue units; they show no chasing (no reminder, contact or follow-up). 'List overdue hires' would fit.
  evidence:
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:8
    quote: C READ RACTLJR
    routine: 1aefa750aeb6
    step: 6
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:10
    quote: C IF CHDUDT < Today
    routine: 1aefa750aeb6
    step: 8
  - at: tests/sample/QRPGLESRC/RA195R.RPGLE:13
    quote: C EXCEPT LATE
    routine: 1aefa750aeb6
    step: 11
- claim: RAMAIN option 3 is labelled 'Contract inquiry'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAIN.MNUDDS:21
    quote: A 7 7'3. Contract inquiry'
- claim: RAMAIN option 3 runs RA200R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAINQQ.MNUCMD:4
    quote: 0003 CALL PGM(RA200R)
- claim: RA200R updates RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA200R.RPGLE:49
    quote: update HDRUPD;
    chain: HDRUPD → RACTHP
- claim: RAMAIN option 4 is labelled 'Overdue returns (RA190R)'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAIN.MNUDDS:22
    quote: A 8 7'4. Overdue returns (RA190R)'
- claim: RAMAIN option 4 runs RA195R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAINQQ.MNUCMD:5
    quote: 0004 CALL PGM(RA195R)
- claim: RACTHT1 is a trigger on RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:1-5
    quote: CREATE OR REPLACE TRIGGER RACTHT1 AFTER UPDATE OF CHSTAT, CHDUDT ON RACTHP REFERENCING OLD ROW AS O NEW ROW AS N FOR EACH ROW MODE DB2ROW
- claim: RACTHT1 inserts into RACSLT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:8-10
    quote: INSERT INTO CONTRACT_STATUS_LOG (CONTRACT_NUMBER, OLD_STATUS, NEW_STATUS, NEW_DUE_DATE) VALUES (N.CHCTNO, O.CHSTAT, N.CHSTAT, N.CHDUDT);
    chain: CONTRACT_STATUS_LOG → RACSLT
- claim: RA100R updates FLEQMP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:56
    quote: update FLEQMR;
    chain: FLEQMR → FLEQMP
- claim: RA100R writes RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    chain: RACTLR → RACTLP
- claim: RAMAIN option 1 is labelled 'New rental contract'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAIN.MNUDDS:19
    quote: A 5 7'1. New rental contract'
- claim: RAMAIN option 1 runs RA100R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAINQQ.MNUCMD:2
    quote: 0001 CALL PGM(RA100R)
- claim: RA120R inserts into FLWOHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
- claim: RA120R writes FLEQMP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:27
    quote: C UPDATE FLEQMR
    chain: FLEQMR → FLEQMP
- claim: RAMAIN option 2 is labelled 'Return equipment'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAIN.MNUDDS:20
    quote: A 6 7'2. Return equipment'
- claim: RAMAIN option 2 runs RA120R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAINQQ.MNUCMD:3
    quote: 0002 CALL PGM(RA120R)
- claim: only RA120R sets FLWOHP.WOCTNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:37
    quote: C Z-ADD CLCTNO WOCTNO
  blind_spots:
  - no source for CR450R
- claim: nothing writes SYDEPP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/SYDEPP.PF:1
    quote: A* DEPOTS - MAINTAINED BY SY200R
  blind_spots:
  - no source for CR450R
- claim: nothing runs RA190R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:1
    quote: '* RA190R - Flag late contracts. Runs every night.'
  blind_spots:
  - no source for CR450R
  - SY800R calls something that is only known at run time (tests/sample/QRPGLESRC/SY800R.RPGLE:11)
- claim: RACTHP is labelled 'Rental contract header'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHP.PF:4
    quote: A R RACTHR TEXT('Rental contract header')
- claim: RACTHP is uniquely keyed by CHCTNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHP.PF:21
    quote: A K CHCTNO
  - at: tests/sample/QDDSSRC/RACTHP.PF:3
    quote: A UNIQUE
- claim: RA100R inserts into RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    chain: RACTHR → RACTHP
- claim: RA130R updates RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:12-17
    quote: update RACTHP h set CHSTAT = 'C', CHCLDT = :today where h.CHSTAT <> 'C' and not exists (select 1 from RACTLP l
- claim: RA190R updates RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:7
    quote: C UPDATE RACTHR
    chain: RACTHR → RACTHP
- claim: RACTLP is labelled 'Rental contract lines'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLP.PF:4
    quote: A R RACTLR TEXT('Rental contract lines')
- claim: RACTLP is uniquely keyed by CLCTNO, CLLINE
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLP.PF:20-21
    quote: A K CLCTNO A K CLLINE
  - at: tests/sample/QDDSSRC/RACTLP.PF:3
    quote: A UNIQUE
- claim: RA100R inserts into RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    chain: RACTLR → RACTLP
- claim: BL200R updates RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:75
    quote: update RACTLR;
    chain: RACTLR → RACTLP
- claim: RA120R updates RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:25
    quote: C UPDATE ONHIRE
    chain: ONHIRE → RACTLL1 → RACTLP
  - at: tests/sample/QDDSSRC/RACTLL1.LF:3
    quote: A R RACTLR PFILE(RACTLP)
- claim: RACSLT is labelled 'Rental contract change history'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACSLT.TABLE:14
    quote: LABEL ON TABLE CONTRACT_STATUS_LOG IS 'Rental contract change history';
- claim: RACSLT is uniquely keyed by SLID
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACSLT.TABLE:11
    quote: PRIMARY KEY (LOG_ID)
- claim: SY700R deletes from RACSLT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/SY700R.SQLRPGLE:11
    quote: stmt = 'DELETE FROM CONTRACT_STATUS_LOG WHERE LOGGED_AT < ?';
    chain: CONTRACT_STATUS_LOG → RACSLT
- claim: only RA100R, RA130R, RA190R, RA200R write RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    chain: RACTHR → RACTHP
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:12-17
    quote: update RACTHP h set CHSTAT = 'C', CHCLDT = :today where h.CHSTAT <> 'C' and not exists (select 1 from RACTLP l
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:7
    quote: C UPDATE RACTHR
    chain: RACTHR → RACTHP
  blind_spots:
  - no source for CR450R
- claim: RACTHL1 is based on RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHL1.LF:2
    quote: A R RACTHR PFILE(RACTHP)
- claim: RACTHL1 is keyed by CHACNO, CHCTNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHL1.LF:3-4
    quote: A K CHACNO A K CHCTNO
- claim: RACTHL1 has select or omit rules
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHL1.LF:5
    quote: A O CHSTAT COMP(EQ 'C')
- claim: RACTLJ1 is based on RACTHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLJ1.LF:3
    quote: A R RACTLJR JFILE(RACTHP RACTLP FLEQMP)
- claim: RACTLJ1 is keyed by CHDEPO, CHDUDT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLJ1.LF:15-16
    quote: A K CHDEPO A K CHDUDT
- claim: RACTLJ1 has select or omit rules
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLJ1.LF:17
    quote: A S CLSTAT COMP(EQ 'O')
- claim: only BL200R, RA100R, RA120R write RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:75
    quote: update RACTLR;
    chain: RACTLR → RACTLP
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    chain: RACTLR → RACTLP
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:25
    quote: C UPDATE ONHIRE
    chain: ONHIRE → RACTLL1 → RACTLP
  blind_spots:
  - no source for CR450R
- claim: RACTLJ1 is based on RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLJ1.LF:3
    quote: A R RACTLJR JFILE(RACTHP RACTLP FLEQMP)
- claim: RACTLL1 is based on RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLL1.LF:3
    quote: A R RACTLR PFILE(RACTLP)
- claim: RACTLL1 is uniquely keyed by CLUNIT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLL1.LF:4
    quote: A K CLUNIT
  - at: tests/sample/QDDSSRC/RACTLL1.LF:2
    quote: A UNIQUE
- claim: RACTLL1 has select or omit rules
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLL1.LF:5
    quote: A S CLSTAT COMP(EQ 'O')
- claim: only RACTHT1, SY700R write RACSLT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:8-10
    quote: INSERT INTO CONTRACT_STATUS_LOG (CONTRACT_NUMBER, OLD_STATUS, NEW_STATUS, NEW_DUE_DATE) VALUES (N.CHCTNO, O.CHSTAT, N.CHSTAT, N.CHDUDT);
    chain: CONTRACT_STATUS_LOG → RACSLT
  - at: tests/sample/QRPGLESRC/SY700R.SQLRPGLE:11
    quote: stmt = 'DELETE FROM CONTRACT_STATUS_LOG WHERE LOGGED_AT < ?';
    chain: CONTRACT_STATUS_LOG → RACSLT
  blind_spots:
  - no source for CR450R
- claim: RACSLX1 is based on RACSLT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACSLX1.INDEX:2
    quote: ON CONTRACT_STATUS_LOG (CONTRACT_NUMBER, LOGGED_AT DESC);
- claim: RACSLX1 is keyed by SLCTNO, SLTIME
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACSLX1.INDEX:2
    quote: ON CONTRACT_STATUS_LOG (CONTRACT_NUMBER, LOGGED_AT DESC);
- claim: RACTHT1 sets RACSLT.SLCTNO from RACTHP.CHCTNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:8-10
    quote: INSERT INTO CONTRACT_STATUS_LOG (CONTRACT_NUMBER, OLD_STATUS, NEW_STATUS, NEW_DUE_DATE) VALUES (N.CHCTNO, O.CHSTAT, N.CHSTAT, N.CHDUDT);
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:3
    quote: REFERENCING OLD ROW AS O NEW ROW AS N
- claim: RA100R sets RACTHP.CHCTNO from RANXCT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:66
    quote: C Z-ADD NxtCtr CHCTNO
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    chain: RACTHR → RACTHP
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:65
    quote: C *LOCK IN NxtCtr
- claim: RA100R writes RANXCT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:68
    quote: C OUT NxtCtr
    chain: NXTCTR → RANXCT
- claim: RACTHP.CHCTNO is labelled 'Rental contract number'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:6
    quote: A CTNO 7P 0 TEXT('Rental contract number')
- claim: RACTLP.CLCTNO is labelled 'Rental contract number'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:6
    quote: A CTNO 7P 0 TEXT('Rental contract number')
- claim: RA100R sets RACTLP.CLCTNO from RANXCT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:47
    quote: CLCTNO = CHCTNO;
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    chain: RACTLR → RACTLP
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:65
    quote: C *LOCK IN NxtCtr
- claim: RACTLP.CLUNIT is labelled 'Fleet unit number'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:12
    quote: A UNIT 8A TEXT('Fleet unit number')
- claim: RA100R sets RACTLP.CLUNIT from FLEQMP.EQUNIT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:49
    quote: CLUNIT = EQUNIT;
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    chain: RACTLR → RACTLP
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:42
    quote: chain S2UNIT FLEQMR;
- claim: FL100R sets FLEQMP.EQUNIT from FL100D
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL100R.RPGLE:30
    quote: EQUNIT = S1UNIT;
  - at: tests/sample/QRPGLESRC/FL100R.RPGLE:37
    quote: write FLEQMR;
    chain: FLEQMR → FLEQMP
  - at: tests/sample/QRPGLESRC/FL100R.RPGLE:11
    quote: exfmt FL100A;
- claim: RACTLP.CLRATE is labelled 'Daily rate agreed'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLP.PF:9
    quote: A TEXT('Daily rate agreed')
- claim: RA100R sets RACTLP.CLRATE from RARATP.RTDAY
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:50
    quote: 'CLRATE = GetDayRate(EQCLAS : Today);'
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    chain: RACTLR → RACTLP
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:20
    quote: return RTDAY;
- claim: RA400R sets RARATP.RTDAY from RA400D
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RA400D.DSPF:16
    quote: A RTDAY R B 8 24
  - at: tests/sample/QRPGLESRC/RA400R.RPGLE:21
    quote: C WRITE RARATR
    chain: RARATR → RARATP
  - at: tests/sample/QRPGLESRC/RA400R.RPGLE:14
    quote: C EXFMT RA400B
- claim: RACTHT1 sets RACSLT.SLOSTS from RACTHP.CHSTAT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:8-10
    quote: INSERT INTO CONTRACT_STATUS_LOG (CONTRACT_NUMBER, OLD_STATUS, NEW_STATUS, NEW_DUE_DATE) VALUES (N.CHCTNO, O.CHSTAT, N.CHSTAT, N.CHDUDT);
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:3
    quote: REFERENCING OLD ROW AS O NEW ROW AS N
- claim: RA100R sets RACTHP.CHSTAT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:70
    quote: C MOVE 'O' CHSTAT
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    chain: RACTHR → RACTHP
- claim: RA130R sets RACTHP.CHSTAT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:13
    quote: set CHSTAT = 'C', CHCLDT = :today
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:12-17
    quote: update RACTHP h set CHSTAT = 'C', CHCLDT = :today where h.CHSTAT <> 'C' and not exists (select 1 from RACTLP l
- claim: RA190R sets RACTHP.CHSTAT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:6
    quote: C EVAL CHSTAT = 'L'
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:7
    quote: C UPDATE RACTHR
    chain: RACTHR → RACTHP
- claim: RACSLT.SLNSTS is labelled 'O=OPEN L=LATE C=CLOSED'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACSLT.TABLE:17
    quote: NEW_STATUS TEXT IS 'O=OPEN L=LATE C=CLOSED',
- claim: RACTHT1 sets RACSLT.SLNSTS from RACTHP.CHSTAT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:8-10
    quote: INSERT INTO CONTRACT_STATUS_LOG (CONTRACT_NUMBER, OLD_STATUS, NEW_STATUS, NEW_DUE_DATE) VALUES (N.CHCTNO, O.CHSTAT, N.CHSTAT, N.CHDUDT);
  - at: tests/sample/QSQLSRC/RACTHT1.SQLTRG:3
    quote: REFERENCING OLD ROW AS O NEW ROW AS N
- claim: RACTHP.CHWAIV is labelled 'Damage waiver taken'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHP.PF:18
    quote: A TEXT('Damage waiver taken')
- claim: RACTHP.CHWAIV is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHP.PF:17-18
    quote: A CHWAIV R REFFLD(YORN) A TEXT('Damage waiver taken')
  - at: tests/sample/QDDSSRC/RAREFP.PF:29-30
    quote: A YORN 1A TEXT('Y or N') A VALUES('Y' 'N')
- claim: RACTHP.CHWAIV lists the values 'Y', 'N'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:29-30
    quote: A YORN 1A TEXT('Y or N') A VALUES('Y' 'N')
- claim: RACTHP.CHSTAT is labelled 'O=OPEN L=LATE C=CLOSED'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHP.PF:19
    quote: A CHSTAT 1A TEXT('O=OPEN L=LATE C=CLOSED')
- claim: RACTHP.CHSTAT is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTHP.PF:19-20
    quote: A CHSTAT 1A TEXT('O=OPEN L=LATE C=CLOSED') A COLHDG('Status')
- claim: RA130R sets RACTHP.CHSTAT to 'C'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:13
    quote: set CHSTAT = 'C', CHCLDT = :today
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:12-17
    quote: update RACTHP h set CHSTAT = 'C', CHCLDT = :today where h.CHSTAT <> 'C' and not exists (select 1 from RACTLP l
- claim: RA190R sets RACTHP.CHSTAT to 'L'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:6
    quote: C EVAL CHSTAT = 'L'
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:7
    quote: C UPDATE RACTHR
    chain: RACTHR → RACTHP
- claim: RA100R sets RACTHP.CHSTAT to 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:70
    quote: C MOVE 'O' CHSTAT
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    chain: RACTHR → RACTHP
- claim: RA130R tests RACTHP.CHSTAT against 'C'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:14
    quote: where h.CHSTAT <> 'C'
- claim: BL200R tests RACTHP.CHSTAT against 'L'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:25
    quote: where CHSTAT in ('O', 'L')
- claim: BL200R tests RACTHP.CHSTAT against 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:25
    quote: where CHSTAT in ('O', 'L')
- claim: RA190R tests RACTHP.CHSTAT against 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA190R.RPGLE:5
    quote: C IF CHSTAT = 'O' AND CHDUDT < Today
- claim: RACTLP.CLSTAT is labelled 'O=ON HIRE R=RETURNED B=FINAL BILLED'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLP.PF:17-18
    quote: A CLSTAT 1A TEXT('O=ON HIRE R=RETURNED + A B=FINAL BILLED')
- claim: RACTLP.CLSTAT is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLP.PF:17-19
    quote: A CLSTAT 1A TEXT('O=ON HIRE R=RETURNED + A B=FINAL BILLED') A VALUES('O' 'R' 'B')
- claim: RACTLP.CLSTAT lists the values 'O', 'R', 'B'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLP.PF:17-19
    quote: A CLSTAT 1A TEXT('O=ON HIRE R=RETURNED + A B=FINAL BILLED') A VALUES('O' 'R' 'B')
- claim: BL200R sets RACTLP.CLSTAT to 'B'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:61
    quote: CLSTAT = 'B';
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:75
    quote: update RACTLR;
    chain: RACTLR → RACTLP
- claim: RA100R sets RACTLP.CLSTAT to 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:53
    quote: CLSTAT = 'O';
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:54
    quote: write RACTLR;
    chain: RACTLR → RACTLP
- claim: RA120R sets RACTLP.CLSTAT to 'R'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:24
    quote: C MOVE 'R' CLSTAT
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:25
    quote: C UPDATE ONHIRE
    chain: ONHIRE → RACTLL1 → RACTLP
- claim: RA130R tests RACTLP.CLSTAT against 'B'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA130R.SQLRPGLE:17
    quote: and l.CLSTAT <> 'B');
- claim: BL200R tests RACTLP.CLSTAT against 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37-38
    quote: 'if CLSTAT = ''R'' or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
- claim: BL200R tests RACTLP.CLSTAT against 'R'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37-38
    quote: 'if CLSTAT = ''R'' or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:59
    quote: if CLSTAT = 'R';
- claim: RACTHP.CHCTNO joins RACTLP.CLCTNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLJ1.LF:5
    quote: A JFLD(CHCTNO CLCTNO)
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:34
    quote: setll IHCTNO RACTLR;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:35
    quote: reade IHCTNO RACTLR;
- claim: RACTHP.CHACNO joins RAACMP.ACACNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:86
    quote: where ACACNO = :IHACNO;
- claim: RACTLP.CLUNIT joins FLEQMP.EQUNIT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLJ1.LF:7
    quote: A JFLD(CLUNIT EQUNIT)
- claim: RAMAIN option 6 runs RA510C
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAINQQ.MNUCMD:7
    quote: 0006 CALL PGM(RA510C)
- claim: SY010C submits SY100C
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY010C.CLLE:11-14
    quote: ADDJOBSCDE JOB(HIRENIGHT) CMD(CALL PGM(HIRELIB/SY100C)) + FRQ(*WEEKLY) SCDDATE(*NONE) SCDDAY(*ALL) + SCDTIME(013000) JOBD(HIRELIB/HIREJOBD) + TEXT('Hire nightly run')
- claim: SY100C calls BL200C
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY100C.CLLE:7
    quote: CALL PGM(BL200C)
- claim: BL200C calls RA130R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/BL200C.CLP:11
    quote: CALL PGM(RA130R)
