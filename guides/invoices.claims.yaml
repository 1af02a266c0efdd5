format: 1
concept: invoices
effort: standard
tables:
- BLINLP
- BLINHP
- BKPAYP
programs:
- BL200R
- BK150B
- BK110R
- GL300R
- BLWOFF
- BL210R
- BL200C
- PAYRTN
- RA900S
words:
- hire invoices
- billing
- invoicing
added:
- RA900S
removed:
- RA130R
researched:
- BL200R
- BK150B
- BK110R
- GL300R
- BLWOFF
- BL210R
- BL200C
- PAYRTN
- RA900S
left_out:
  involved:
  - BK100C
  related:
  - CR450R
  - RA105R
  - RA130R
  - RAMAIN
  - SY100C
  - SY800R
claims:
- claim: BK150B makes no general ledger posting for a returned payment.
  verdict: confirmed
  settled_by: model
  judged: 1452192f3fd0f501
  shown: surprise
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:37
    quote: OPEN I-O PAYMENT-FILE INVOICE-FILE ACCOUNT-FILE.
    routine: 50ff908f44eb
    step: 2
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:49
    quote: PERFORM 200-REOPEN-INVOICE
    routine: a727117e45e3
    step: 3
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:50
    quote: PERFORM 300-STOP-ACCOUNT
    routine: a727117e45e3
    step: 4
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:53
    quote: REWRITE PAYMENT-REC
    routine: a727117e45e3
    step: 7
- claim: BK150B sets BLINHP.IHSTAT to unpaid ('U') on reversal whatever the previous status, so even a written-off invoice is reopened.
  verdict: confirmed
  settled_by: model
  judged: 538a5b9c1b5b8165
  shown: surprise
  facts:
  - BK150B sets BLINHP.IHSTAT to 'U'
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:59
    quote: READ INVOICE-FILE
    routine: 918ec97f9970
    step: 3
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:63
    quote: MOVE "U" TO IHSTAT
    routine: 918ec97f9970
    step: 7
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:64
    quote: REWRITE INVOICE-REC
    routine: 918ec97f9970
    step: 8
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:48
    quote: IF BPSTAT = "M"
    routine: a727117e45e3
    step: 2
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:49
    quote: PERFORM 200-REOPEN-INVOICE
    routine: a727117e45e3
    step: 3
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
- claim: BL210R does not mark invoices as printed, despite its header comment, so a rerun on the same day prints them all again.
  verdict: confirmed
  settled_by: model
  judged: fa4f7947ff57f769
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:13
    quote: C READ(N) BLINHR 90
    routine: 25d46905e014
    step: 11
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:31
    quote: C WRITE BL210T
    routine: bf2a41e085cb
    step: 11
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:33
    quote: C ENDSR
    routine: bf2a41e085cb
    step: 12
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:12
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: 25d46905e014
    step: 10
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:15
    quote: C IHDATE CASEQ Today PRTINV
    routine: 25d46905e014
    step: 13
- claim: BL210R prints only invoices whose BLINHP.IHDATE is the day it runs, so a print job that starts after midnight misses the previous day's invoices.
  verdict: confirmed
  settled_by: model
  judged: 08d0b6624aa86e34
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:12
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: 25d46905e014
    step: 10
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:15
    quote: C IHDATE CASEQ Today PRTINV
    routine: 25d46905e014
    step: 13
- claim: BL200R writes BLINLP lines and advances RACTLP before the BLINHP header without commitment control, so a failure in between leaves billed lines with no invoice header.
  verdict: confirmed
  settled_by: model
  judged: da1005e4075f9524
  shown: surprise
  facts:
  - BL200R inserts into BLINLP
  - BL200R updates RACTLP
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:39
    quote: exsr BillLine;
    routine: ec78c492583f
    step: 32
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    routine: cd6040a7b917
    step: 22
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:5
    quote: dcl-f RACTLP usage(*update) keyed;
    routine: ec78c492583f
    step: 3
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:44
    quote: exsr BillHeader;
    routine: ec78c492583f
    step: 37
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:75
    quote: update RACTLR;
    routine: cd6040a7b917
    step: 25
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:7
    quote: dcl-f BLINLP usage(*output) keyed;
    routine: ec78c492583f
    step: 5
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    routine: c1a6598931e9
    step: 6
- claim: GL300R writes an invoice's GLTRNP rows before setting IHGLFL without commitment control, so a rerun after a failure in between posts them twice.
  verdict: confirmed
  settled_by: model
  judged: e74e4c4a03bc4022
  shown: surprise
  facts:
  - GL300R inserts into GLTRNP
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:7
    quote: dcl-f GLTRNP usage(*output) keyed;
    routine: ca5fbc7128d8
    step: 5
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:27
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 21
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:35
    quote: IHGLFL = 'Y';
    routine: ca5fbc7128d8
    step: 27
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:36
    quote: update BLINHR;
    routine: ca5fbc7128d8
    step: 28
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:18
    quote: read BLINHR;
    routine: ca5fbc7128d8
    step: 13
  - at: tests/sample/QDDSSRC/BLINHL1.LF:5
    quote: A S IHGLFL COMP(EQ 'N')
    routine: 095b245eeadb
    step: 4
- claim: GetTaxPct in RA900S returns zero tax, rather than an error, for a depot that is not in SYDEPP.
  verdict: confirmed
  settled_by: model
  judged: 34fa5eeeeab16856
  shown: surprise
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
- claim: These lines help to answer the question "When is a hire invoiced?"
  verdict: confirmed
  settled_by: model
  judged: 02006b75fd29d8a7
  shown:
    question: When is a hire invoiced?
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:25
    quote: where CHSTAT in ('O', 'L')
    routine: ec78c492583f
    step: 19
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37
    quote: if CLSTAT = 'R'
    routine: ec78c492583f
    step: 30
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:38
    quote: 'or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
    routine: ec78c492583f
    step: 31
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:44
    quote: exsr BillHeader;
    routine: ec78c492583f
    step: 37
- claim: These lines help to answer the question "How are an invoice's amount and tax worked out?"
  verdict: confirmed
  settled_by: model
  judged: bf3c4a8db2c7e9d7
  shown:
    question: How are an invoice's amount and tax worked out?
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:68
    quote: ILAMT = ILDAYS * ILRATE;
    routine: cd6040a7b917
    step: 18
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:70
    quote: eval(h) ILAMT = ILAMT * WAIVER_UPLIFT;
    routine: cd6040a7b917
    step: 20
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:73
    quote: IHNET += ILAMT;
    routine: cd6040a7b917
    step: 23
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:80
    quote: eval(h) IHTAX = IHNET * GetTaxPct(depot) / 100;
    routine: c1a6598931e9
    step: 3
- claim: These lines help to answer the question "How are invoices printed?"
  verdict: confirmed
  settled_by: model
  judged: e1ddd89f0036430a
  shown:
    question: How are invoices printed?
  evidence:
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:15
    quote: C IHDATE CASEQ Today PRTINV
    routine: 25d46905e014
    step: 13
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:23
    quote: C WRITE BL210H
    routine: bf2a41e085cb
    step: 3
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:27
    quote: C WRITE BL210L
    routine: bf2a41e085cb
    step: 7
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:31
    quote: C WRITE BL210T
    routine: bf2a41e085cb
    step: 11
- claim: These lines help to answer the question "How does an invoice reach the ledger?"
  verdict: confirmed
  settled_by: model
  judged: b92ebcc5ec753cd2
  shown:
    question: How does an invoice reach the ledger?
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:18
    quote: read BLINHR;
    routine: ca5fbc7128d8
    step: 13
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:27
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 21
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:33
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 26
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:35
    quote: IHGLFL = 'Y';
    routine: ca5fbc7128d8
    step: 27
- claim: These lines help to answer the question "How is a bank receipt matched to an invoice?"
  verdict: confirmed
  settled_by: model
  judged: f4d48d62d80f1951
  shown:
    question: How is a bank receipt matched to an invoice?
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:37
    quote: BPINNO = BSINNO;
    routine: 1ed000b18cc2
    step: 4
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:40
    quote: chain BPINNO BLINHR;
    routine: 1ed000b18cc2
    step: 6
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:41
    quote: if %found(BLINHP) and IHSTAT = 'U';
    routine: 1ed000b18cc2
    step: 7
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:42
    quote: BPSTAT = 'M';
    routine: 1ed000b18cc2
    step: 8
- claim: These lines help to answer the question "When is an invoice written off?"
  verdict: confirmed
  settled_by: model
  judged: 692f6b423919dd96
  shown:
    question: When is an invoice written off?
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:74
    quote: if shortBy > 0 and shortBy <= TOLERANCE;
    routine: 9afdd14d546a
    step: 14
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:75
    quote: exec sql call WRITE_OFF_INVOICE(:IHINNO);
    routine: 9afdd14d546a
    step: 15
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:19
    quote: IF V_LEFT > 0 THEN
    routine: e491fd38d925
    step: 15
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:20
    quote: UPDATE BLINHP SET IHSTAT = 'W' WHERE IHINNO = P_INVOICE;
    routine: e491fd38d925
    step: 16
- claim: These lines help to answer the question "What happens when the bank returns a payment?"
  verdict: confirmed
  settled_by: model
  judged: 7229b937f088be85
  shown:
    question: What happens when the bank returns a payment?
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:48
    quote: IF BPSTAT = "M"
    routine: a727117e45e3
    step: 2
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:49
    quote: PERFORM 200-REOPEN-INVOICE
    routine: a727117e45e3
    step: 3
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:50
    quote: PERFORM 300-STOP-ACCOUNT
    routine: a727117e45e3
    step: 4
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:52
    quote: MOVE "R" TO BPSTAT.
    routine: a727117e45e3
    step: 6
- claim: These lines belong under the heading "Raise invoices"
  verdict: confirmed
  settled_by: model
  judged: c02b8a00acb7aa88
  shown:
    heading: Raise invoices
  evidence:
  - at: tests/sample/QCLSRC/BL200C.CLP:10
    quote: CALL PGM(BL200R)
    routine: 99bca5f06a99
    step: 7
- claim: BL200C raises invoices (BL200R), then closes contracts (RA130R), then posts invoices to the ledger (GL300R).
  verdict: confirmed
  settled_by: model
  judged: 8be430264982d08a
  shown:
    feature: Raise invoices
  facts:
  - BL200C calls BL200R
  - BL200R inserts into BLINHP
  - BL200C calls RA130R
  - RA130R sets RACTHP.CHSTAT to 'C'
  - BL200C calls GL300R
  - GL300R inserts into GLTRNP
  evidence:
  - at: tests/sample/QCLSRC/BL200C.CLP:10
    quote: CALL PGM(BL200R)
    routine: 99bca5f06a99
    step: 7
  - at: tests/sample/QCLSRC/BL200C.CLP:11
    quote: CALL PGM(RA130R)
    routine: 99bca5f06a99
    step: 8
  - at: tests/sample/QCLSRC/BL200C.CLP:12
    quote: CALL PGM(GL300R)
    routine: 99bca5f06a99
    step: 9
- claim: BL200R raises at most one BLINHP invoice per open or late contract per run, covering returned lines and running hires unbilled for 28 days or more.
  verdict: confirmed
  settled_by: model
  judged: 15c001933168d5d4
  shown:
    feature: Raise invoices
  facts:
  - BL200R inserts into BLINHP
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:25
    quote: where CHSTAT in ('O', 'L')
    routine: ec78c492583f
    step: 19
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37
    quote: if CLSTAT = 'R'
    routine: ec78c492583f
    step: 30
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:43
    quote: if IHINNO <> 0;
    routine: ec78c492583f
    step: 36
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:44
    quote: exsr BillHeader;
    routine: ec78c492583f
    step: 37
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
- claim: BL200R works out the line amount BLINLP.ILAMT as calendar days since CLBTDT (at least one) times the contract line's daily rate CLRATE, before any waiver uplift.
  verdict: confirmed
  settled_by: model
  judged: cbebe20ee3e75205
  shown:
    feature: Raise invoices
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
- claim: BL200R works out BLINHP.IHTAX as IHNET times the contract depot's tax percentage, half-adjusted once per invoice.
  verdict: confirmed
  settled_by: model
  judged: 803934451fe3227a
  shown:
    feature: Raise invoices
  facts:
  - BL200R sets BLINHP.IHTAX
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:23
    quote: select CHCTNO, CHACNO, CHDEPO, CHWAIV
    routine: ec78c492583f
    step: 17
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:30
    quote: exec sql fetch LIVE into :IHCTNO, :IHACNO, :depot, :waiver;
    routine: ec78c492583f
    step: 23
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:80
    quote: eval(h) IHTAX = IHNET * GetTaxPct(depot) / 100;
    routine: c1a6598931e9
    step: 3
- claim: BL200R numbers an invoice by adding 1 to data area BLLSIN first, so BLLSIN holds the last number used.
  verdict: confirmed
  settled_by: model
  judged: 95ebb9e9757b93e9
  shown:
    feature: Raise invoices
  facts:
  - BL200R updates BLLSIN
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:14
    quote: dcl-s lastInvoice packed(7:0) dtaara('BLLSIN');
    routine: ec78c492583f
    step: 9
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:54
    quote: lastInvoice += 1;
    routine: cd6040a7b917
    step: 4
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:55
    quote: out lastInvoice;
    routine: cd6040a7b917
    step: 5
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:56
    quote: IHINNO = lastInvoice;
    routine: cd6040a7b917
    step: 6
- claim: BL200R adds each invoice's IHNET plus IHTAX to RAACMP.ACBAL without checking that the update worked.
  verdict: confirmed
  settled_by: model
  judged: 280cc8a542bf1dba
  shown:
    feature: Raise invoices
  facts:
  - BL200R sets RAACMP.ACBAL
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:44
    quote: exsr BillHeader;
    routine: ec78c492583f
    step: 37
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:46
    quote: exec sql fetch LIVE into :IHCTNO, :IHACNO, :depot, :waiver;
    routine: ec78c492583f
    step: 39
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:85
    quote: update RAACMP set ACBAL = ACBAL + :IHNET + :IHTAX
    routine: c1a6598931e9
    step: 8
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:86
    quote: where ACACNO = :IHACNO;
    routine: c1a6598931e9
    step: 9
- claim: BL200C ends with 'Billing is already running' when it cannot lock BLINLP within 120 seconds, whichever job holds the conflicting lock.
  verdict: confirmed
  settled_by: model
  judged: 0b076ea7a10a623e
  shown:
    feature: Raise invoices
  evidence:
  - at: tests/sample/QCLSRC/BL200C.CLP:5
    quote: ALCOBJ OBJ((BLINLP *FILE *EXCLRD)) WAIT(120)
    routine: 99bca5f06a99
    step: 3
  - at: tests/sample/QCLSRC/BL200C.CLP:6
    quote: MONMSG MSGID(CPF1002) EXEC(SNDPGMMSG MSGID(CPF9898) +
    routine: 99bca5f06a99
    step: 4
  - at: tests/sample/QCLSRC/BL200C.CLP:7
    quote: MSGF(QCPFMSG) MSGDTA('Billing is already +
    routine: 99bca5f06a99
    step: 5
  - at: tests/sample/QCLSRC/BL200C.CLP:8
    quote: running') MSGTYPE(*ESCAPE))
    routine: 99bca5f06a99
    step: 6
- claim: These lines belong under the heading "Post to the ledger"
  verdict: confirmed
  settled_by: model
  judged: 27ab377e0ea28d4a
  shown:
    heading: Post to the ledger
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:27
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 21
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:33
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 26
- claim: GL300R posts invoices with BLINHP.IHGLFL 'N' to the ledger whatever their payment status, then sets IHGLFL to 'Y'.
  verdict: confirmed
  settled_by: model
  judged: 19204aad2c906197
  shown:
    feature: Post to the ledger
  facts:
  - GL300R sets BLINHP.IHGLFL to 'Y'
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:5
    quote: dcl-f BLINHL1 usage(*update) keyed;
    routine: ca5fbc7128d8
    step: 3
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:18
    quote: read BLINHR;
    routine: ca5fbc7128d8
    step: 13
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:27
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 21
  - at: tests/sample/QDDSSRC/BLINHL1.LF:5
    quote: A S IHGLFL COMP(EQ 'N')
    routine: 095b245eeadb
    step: 4
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:35
    quote: IHGLFL = 'Y';
    routine: ca5fbc7128d8
    step: 27
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:36
    quote: update BLINHR;
    routine: ca5fbc7128d8
    step: 28
- claim: GL300R posts each non-zero BLINLP.ILAMT, rather than the header's IHNET, as a debit to debtors 110000 and a credit to hire income 400000.
  verdict: confirmed
  settled_by: model
  judged: d73b96a81304ed02
  shown:
    feature: Post to the ledger
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:9
    quote: dcl-c DEBTORS 110000;
    routine: ca5fbc7128d8
    step: 6
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:13
    quote: dcl-s glDr zoned(6:0) inz(DEBTORS);
    routine: ca5fbc7128d8
    step: 9
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:26
    quote: glAmt = ILAMT;
    routine: ca5fbc7128d8
    step: 20
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:27
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 21
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:11
    quote: dcl-c HIRE_INCOME 400000;
    routine: ca5fbc7128d8
    step: 8
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:22
    quote: glCr = HIRE_INCOME;
    routine: ca5fbc7128d8
    step: 16
- claim: GL300R posts a non-zero BLINHP.IHTAX as a debit to debtors 110000 and a credit to tax payable 220000.
  verdict: confirmed
  settled_by: model
  judged: b8fe6e378297baac
  shown:
    feature: Post to the ledger
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:9
    quote: dcl-c DEBTORS 110000;
    routine: ca5fbc7128d8
    step: 6
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:13
    quote: dcl-s glDr zoned(6:0) inz(DEBTORS);
    routine: ca5fbc7128d8
    step: 9
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:32
    quote: glAmt = IHTAX;
    routine: ca5fbc7128d8
    step: 25
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:33
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 26
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:10
    quote: dcl-c TAX_PAYABLE 220000;
    routine: ca5fbc7128d8
    step: 7
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:31
    quote: glCr = TAX_PAYABLE;
    routine: ca5fbc7128d8
    step: 24
- claim: These lines belong under the heading "Print invoices"
  verdict: confirmed
  settled_by: model
  judged: 744752e07e747e8f
  shown:
    heading: Print invoices
  evidence:
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:30
    quote: C IHNET ADD IHTAX PRTOTL
    routine: bf2a41e085cb
    step: 10
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:31
    quote: C WRITE BL210T
    routine: bf2a41e085cb
    step: 11
- claim: BL210R prints the invoice total as IHNET plus IHTAX, without deducting IHPAID.
  verdict: confirmed
  settled_by: model
  judged: 04133ae5165ca03d
  shown:
    feature: Print invoices
  evidence:
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:30
    quote: C IHNET ADD IHTAX PRTOTL
    routine: bf2a41e085cb
    step: 10
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:31
    quote: C WRITE BL210T
    routine: bf2a41e085cb
    step: 11
- claim: BL210R overrides printer file BL210P to print two copies of the invoices.
  verdict: confirmed
  settled_by: model
  judged: 59ff5afc2bf00b39
  shown:
    feature: Print invoices
  facts:
  - BL210R calls QCMDEXC
  evidence:
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:5
    quote: FBL210P O E PRINTER USROPN
    routine: 25d46905e014
    step: 4
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:8
    quote: D Cmd C 'OVRPRTF FILE(BL210P) COPIES(2)'
    routine: 25d46905e014
    step: 7
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:10
    quote: C CALLP RunCommand(Cmd:%LEN(Cmd))
    routine: 25d46905e014
    step: 8
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:11
    quote: C OPEN BL210P
    routine: 25d46905e014
    step: 9
- claim: These lines belong under the heading "Take a payment"
  verdict: confirmed
  settled_by: model
  judged: 5a98d8c43e53de65
  shown:
    heading: Take a payment
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:38
    quote: BPAMT = BSAMT;
    routine: 1ed000b18cc2
    step: 5
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:42
    quote: BPSTAT = 'M';
    routine: 1ed000b18cc2
    step: 8
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:45
    quote: exsr Settle;
    routine: 1ed000b18cc2
    step: 11
- claim: BK110R matches a receipt (BPSTAT 'M') when its quoted invoice number finds a BLINHP invoice that is unpaid (IHSTAT 'U').
  verdict: confirmed
  settled_by: model
  judged: 874eee79f0452421
  shown:
    feature: Take a payment
  facts:
  - BK110R sets BKPAYP.BPSTAT to 'M'
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:37
    quote: BPINNO = BSINNO;
    routine: 1ed000b18cc2
    step: 4
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:40
    quote: chain BPINNO BLINHR;
    routine: 1ed000b18cc2
    step: 6
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:41
    quote: if %found(BLINHP) and IHSTAT = 'U';
    routine: 1ed000b18cc2
    step: 7
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:42
    quote: BPSTAT = 'M';
    routine: 1ed000b18cc2
    step: 8
- claim: BK110R marks an invoice paid (IHSTAT 'P') once IHPAID reaches IHNET plus IHTAX.
  verdict: confirmed
  settled_by: model
  judged: f468d5e0cc7a08b3
  shown:
    feature: Take a payment
  facts:
  - BK110R sets BLINHP.IHSTAT to 'P'
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:61
    quote: shortBy = IHNET + IHTAX - IHPAID;
    routine: 9afdd14d546a
    step: 3
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:62
    quote: if shortBy <= 0;
    routine: 9afdd14d546a
    step: 4
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:63
    quote: IHSTAT = 'P';
    routine: 9afdd14d546a
    step: 5
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:65
    quote: update BLINHR;
    routine: 9afdd14d546a
    step: 7
- claim: BK110R puts a receipt for a missing or no longer unpaid invoice in suspense, as a BKPAYP row with BPSTAT 'S' and account BPACNO 0.
  verdict: confirmed
  settled_by: model
  judged: c7e1fa7f339e0645
  shown:
    feature: Take a payment
  facts:
  - BK110R sets BKPAYP.BPSTAT to 'S'
  - BK110R sets BKPAYP.BPACNO
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:41
    quote: if %found(BLINHP) and IHSTAT = 'U';
    routine: 1ed000b18cc2
    step: 7
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:46
    quote: else;
    routine: 1ed000b18cc2
    step: 12
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:47
    quote: BPSTAT = 'S';
    routine: 1ed000b18cc2
    step: 13
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:51
    quote: write BKPAYR;
    routine: 1ed000b18cc2
    step: 17
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:48
    quote: BPACNO = 0;
    routine: 1ed000b18cc2
    step: 14
- claim: BK110R silently skips a receipt whose bank reference is already in BKPAYP, even if its amount or invoice differs.
  verdict: confirmed
  settled_by: model
  judged: a496d1501dc2fd3a
  shown:
    feature: Take a payment
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:26
    quote: setll BSBREF BKPAYR;
    routine: e310673a9e0c
    step: 19
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:27
    quote: if not %equal(BKPAYP);
    routine: e310673a9e0c
    step: 20
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:28
    quote: exsr Receipt;
    routine: e310673a9e0c
    step: 21
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:29
    quote: endif;
    routine: e310673a9e0c
    step: 22
- claim: BK110R reduces the account balance RAACMP.ACBAL by the whole of a matched receipt.
  verdict: confirmed
  settled_by: model
  judged: a7e1f793d201b8cb
  shown:
    feature: Take a payment
  facts:
  - BK110R sets RAACMP.ACBAL
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:45
    quote: exsr Settle;
    routine: 1ed000b18cc2
    step: 11
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:69
    quote: ACBAL -= BPAMT;
    routine: 9afdd14d546a
    step: 10
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:71
    quote: update RAACMR;
    routine: 9afdd14d546a
    step: 12
- claim: BK110R posts each new non-zero receipt to GLTRNP as a debit to bank 100000 against debtors 110000 if matched, or suspense 199000 if not.
  verdict: confirmed
  settled_by: model
  judged: b9ba3721ed60a887
  shown:
    feature: Take a payment
  facts:
  - BK110R inserts into GLTRNP
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:16
    quote: dcl-s glDr zoned(6:0) inz(BANK);
    routine: e310673a9e0c
    step: 12
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:44
    quote: glCr = DEBTORS;
    routine: 1ed000b18cc2
    step: 10
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:49
    quote: glCr = SUSPENSE;
    routine: 1ed000b18cc2
    step: 15
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:56
    quote: exsr PostLedger;
    routine: 1ed000b18cc2
    step: 21
- claim: These lines belong under the heading "Write off a remainder"
  verdict: confirmed
  settled_by: model
  judged: 4e51fa65783c821a
  shown:
    heading: Write off a remainder
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:14
    quote: dcl-c TOLERANCE 2.00;
    routine: e310673a9e0c
    step: 11
- claim: BK110R has the rest of an invoice written off when a receipt leaves it short by more than zero and at most 2.00.
  verdict: confirmed
  settled_by: model
  judged: 043ece5e945b363e
  shown:
    feature: Write off a remainder
  facts:
  - BK110R calls BLWOFF
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:61
    quote: shortBy = IHNET + IHTAX - IHPAID;
    routine: 9afdd14d546a
    step: 3
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:74
    quote: if shortBy > 0 and shortBy <= TOLERANCE;
    routine: 9afdd14d546a
    step: 14
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:75
    quote: exec sql call WRITE_OFF_INVOICE(:IHINNO);
    routine: 9afdd14d546a
    step: 15
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:14
    quote: dcl-c TOLERANCE 2.00;
    routine: e310673a9e0c
    step: 11
- claim: BLWOFF writes off whatever positive amount is left on an unpaid invoice (IHSTAT 'U' to 'W'), with no upper limit of its own.
  verdict: confirmed
  settled_by: model
  judged: df41a0ffda3bcdde
  shown:
    feature: Write off a remainder
  facts:
  - BLWOFF sets BLINHP.IHSTAT to 'W'
  evidence:
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:15
    quote: SELECT IHACNO, IHNET + IHTAX - IHPAID INTO V_ACCOUNT, V_LEFT
    routine: e491fd38d925
    step: 12
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:17
    quote: WHERE IHINNO = P_INVOICE AND IHSTAT = 'U';
    routine: e491fd38d925
    step: 14
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:19
    quote: IF V_LEFT > 0 THEN
    routine: e491fd38d925
    step: 15
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:20
    quote: UPDATE BLINHP SET IHSTAT = 'W' WHERE IHINNO = P_INVOICE;
    routine: e491fd38d925
    step: 16
- claim: BLWOFF takes the written-off amount off the account balance RAACMP.ACBAL.
  verdict: confirmed
  settled_by: model
  judged: a5a36eca73ec42c8
  shown:
    feature: Write off a remainder
  facts:
  - BLWOFF sets RAACMP.ACBAL
  evidence:
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:15
    quote: SELECT IHACNO, IHNET + IHTAX - IHPAID INTO V_ACCOUNT, V_LEFT
    routine: e491fd38d925
    step: 12
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:21
    quote: UPDATE RAACMP SET ACBAL = ACBAL - V_LEFT WHERE ACACNO = V_ACCOUNT;
    routine: e491fd38d925
    step: 17
- claim: BLWOFF posts the write-off to GLTRNP as a debit to 690000 and a credit to 110000, with source 'WO'.
  verdict: confirmed
  settled_by: model
  judged: da4f3d5365b12e22
  shown:
    feature: Write off a remainder
  facts:
  - BLWOFF inserts into GLTRNP
  evidence:
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:22
    quote: INSERT INTO GLTRNP (GTACCT, GTDATE, GTSRC, GTREF, GTAMT)
    routine: e491fd38d925
    step: 18
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:23
    quote: VALUES (690000, V_TODAY, 'WO', CHAR(P_INVOICE), V_LEFT),
    routine: e491fd38d925
    step: 19
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:24
    quote: (110000, V_TODAY, 'WO', CHAR(P_INVOICE), -V_LEFT);
    routine: e491fd38d925
    step: 20
- claim: These lines belong under the heading "Reverse a returned payment"
  verdict: confirmed
  settled_by: model
  judged: 327c02709e4d03e3
  shown:
    heading: Reverse a returned payment
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:48
    quote: IF BPSTAT = "M"
    routine: a727117e45e3
    step: 2
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:49
    quote: PERFORM 200-REOPEN-INVOICE
    routine: a727117e45e3
    step: 3
- claim: BK150B reverses a matched payment (BPSTAT 'M') by subtracting its whole BPAMT from the invoice's BLINHP.IHPAID.
  verdict: confirmed
  settled_by: model
  judged: a474485ae49237ab
  shown:
    feature: Reverse a returned payment
  facts:
  - BK150B sets BLINHP.IHPAID
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:48
    quote: IF BPSTAT = "M"
    routine: a727117e45e3
    step: 2
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:49
    quote: PERFORM 200-REOPEN-INVOICE
    routine: a727117e45e3
    step: 3
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:62
    quote: SUBTRACT BPAMT FROM IHPAID
    routine: 918ec97f9970
    step: 6
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:64
    quote: REWRITE INVOICE-REC
    routine: 918ec97f9970
    step: 8
- claim: BK150B puts the account on stop (RAACMP.ACHOLD 'Y') whenever it reverses a matched payment, whatever the amount.
  verdict: confirmed
  settled_by: model
  judged: a102a60243b017b3
  shown:
    feature: Reverse a returned payment
  facts:
  - BK150B sets RAACMP.ACHOLD to 'Y'
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:48
    quote: IF BPSTAT = "M"
    routine: a727117e45e3
    step: 2
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:50
    quote: PERFORM 300-STOP-ACCOUNT
    routine: a727117e45e3
    step: 4
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:74
    quote: MOVE "Y" TO ACHOLD
    routine: 66a955ad4328
    step: 7
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:75
    quote: REWRITE ACCOUNT-REC
    routine: 66a955ad4328
    step: 8
- claim: BK150B adds a reversed matched payment back to RAACMP.ACBAL even when its invoice is missing.
  verdict: confirmed
  settled_by: model
  judged: e23b5ac25130fd8d
  shown:
    feature: Reverse a returned payment
  facts:
  - BK150B sets RAACMP.ACBAL
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:50
    quote: PERFORM 300-STOP-ACCOUNT
    routine: a727117e45e3
    step: 4
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:60
    quote: INVALID KEY DISPLAY "INVOICE IS MISSING"
    routine: 918ec97f9970
    step: 4
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:73
    quote: ADD BPAMT TO ACBAL
    routine: 66a955ad4328
    step: 6
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:75
    quote: REWRITE ACCOUNT-REC
    routine: 66a955ad4328
    step: 8
- claim: BK150B marks a payment that is not matched as returned (BPSTAT 'R') without touching any invoice or account.
  verdict: confirmed
  settled_by: model
  judged: 978a0816ee75b096
  shown:
    feature: Reverse a returned payment
  facts:
  - BK150B sets BKPAYP.BPSTAT to 'R'
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:48
    quote: IF BPSTAT = "M"
    routine: a727117e45e3
    step: 2
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:51
    quote: END-IF.
    routine: a727117e45e3
    step: 5
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:52
    quote: MOVE "R" TO BPSTAT.
    routine: a727117e45e3
    step: 6
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:53
    quote: REWRITE PAYMENT-REC
    routine: a727117e45e3
    step: 7
- claim: BL200R folds a 12% damage waiver into BLINLP.ILAMT when CHWAIV is 'Y', so ILDAYS times ILRATE does not give the amount on those lines.
  verdict: confirmed
  settled_by: model
  judged: 6596c7f3f2282528
  shown: before_sql
  facts:
  - BL200R sets BLINLP.ILAMT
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
- claim: BLWOFF leaves BLINHP.IHPAID unchanged, so IHNET + IHTAX - IHPAID is still positive on a written-off invoice (IHSTAT 'W').
  verdict: confirmed
  settled_by: model
  judged: 952a8b4c104e83d7
  shown: before_sql
  evidence:
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:20
    quote: UPDATE BLINHP SET IHSTAT = 'W' WHERE IHINNO = P_INVOICE;
    routine: e491fd38d925
    step: 16
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:15
    quote: SELECT IHACNO, IHNET + IHTAX - IHPAID INTO V_ACCOUNT, V_LEFT
    routine: e491fd38d925
    step: 12
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:19
    quote: IF V_LEFT > 0 THEN
    routine: e491fd38d925
    step: 15
- claim: BK110R adds a matched receipt to BLINHP.IHPAID in full, so an overpayment leaves IHPAID above IHNET plus IHTAX.
  verdict: confirmed
  settled_by: model
  judged: cd41f48ac2b934a8
  shown: before_sql
  facts:
  - BK110R sets BLINHP.IHPAID
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:45
    quote: exsr Settle;
    routine: 1ed000b18cc2
    step: 11
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:60
    quote: IHPAID += BPAMT;
    routine: 9afdd14d546a
    step: 2
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:65
    quote: update BLINHR;
    routine: 9afdd14d546a
    step: 7
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:61
    quote: shortBy = IHNET + IHTAX - IHPAID;
    routine: 9afdd14d546a
    step: 3
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:62
    quote: if shortBy <= 0;
    routine: 9afdd14d546a
    step: 4
- claim: BL200R copies the contract line number into BLINLP.ILLINE, so an invoice's line numbers can have gaps.
  verdict: confirmed
  settled_by: model
  judged: b14a8decbb37bc88
  shown: before_sql
  facts:
  - BL200R sets BLINLP.ILLINE
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:64
    quote: ILLINE = CLLINE;
    routine: cd6040a7b917
    step: 14
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    routine: cd6040a7b917
    step: 22
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:37
    quote: if CLSTAT = 'R'
    routine: ec78c492583f
    step: 30
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:38
    quote: 'or (CLSTAT = ''O'' and HireDays(CLBTDT : today) >= CYCLE_DAYS);'
    routine: ec78c492583f
    step: 31
- claim: GL300R dates ledger rows (GLTRNP.GTDATE) with the day of posting rather than the invoice date IHDATE.
  verdict: confirmed
  settled_by: model
  judged: bcc89e2e3c86bbda
  shown: before_sql
  facts:
  - GL300R sets GLTRNP.GTDATE
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:27
    quote: exsr PostLedger;
    routine: ca5fbc7128d8
    step: 21
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:41
    quote: /copy QCPYSRC,GLPOSTC
    routine: ca5fbc7128d8
    step: 32
  - at: tests/sample/QCPYSRC/GLPOSTC.RPGLEINC:8
    quote: 'GTDATE = %dec(%date() : *iso);'
    routine: 1be1c77a31d0
    step: 5
  - at: tests/sample/QCPYSRC/GLPOSTC.RPGLEINC:11
    quote: write GLTRNR;
    routine: 1be1c77a31d0
    step: 8
- claim: nothing writes SYDEPP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/SYDEPP.PF:1
    quote: A* DEPOTS - MAINTAINED BY SY200R
  blind_spots:
  - no source for CR450R
- claim: BLINLP is labelled 'Hire invoice lines'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINLP.PF:4
    quote: A R BLINLR TEXT('Hire invoice lines')
- claim: BLINLP is uniquely keyed by ILINNO, ILLINE
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINLP.PF:14-15
    quote: A K ILINNO A K ILLINE
  - at: tests/sample/QDDSSRC/BLINLP.PF:3
    quote: A UNIQUE
- claim: BL200R inserts into BLINLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    chain: BLINLR → BLINLP
- claim: BLINHP is labelled 'Hire invoice header'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:4
    quote: A R BLINHR TEXT('Hire invoice header')
- claim: BLINHP is uniquely keyed by IHINNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:22
    quote: A K IHINNO
  - at: tests/sample/QDDSSRC/BLINHP.PF:3
    quote: A UNIQUE
- claim: BL200R inserts into BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
- claim: BK150B updates BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:64
    quote: REWRITE INVOICE-REC
    chain: INVOICE-FILE → BLINHP
- claim: BK110R updates BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:65
    quote: update BLINHR;
    chain: BLINHR → BLINHP
- claim: GL300R updates BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:36
    quote: update BLINHR;
    chain: BLINHR → BLINHL1 → BLINHP
  - at: tests/sample/QDDSSRC/BLINHL1.LF:2
    quote: A R BLINHR PFILE(BLINHP)
- claim: BLWOFF updates BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:20
    quote: UPDATE BLINHP SET IHSTAT = 'W' WHERE IHINNO = P_INVOICE;
- claim: BKPAYP is labelled 'Incoming bank payments'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BKPAYP.PF:4
    quote: A R BKPAYR TEXT('Incoming bank payments')
- claim: BKPAYP is uniquely keyed by BPBREF
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BKPAYP.PF:15
    quote: A K BPBREF
  - at: tests/sample/QDDSSRC/BKPAYP.PF:3
    quote: A UNIQUE
- claim: BK110R inserts into BKPAYP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:51
    quote: write BKPAYR;
    chain: BKPAYR → BKPAYP
- claim: BK150B updates BKPAYP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:53
    quote: REWRITE PAYMENT-REC
    chain: PAYMENT-FILE → BKPAYP
- claim: only BL200R writes BLINLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    chain: BLINLR → BLINLP
  blind_spots:
  - no source for CR450R
- claim: only BK110R, BK150B, BL200R, BLWOFF, GL300R write BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:65
    quote: update BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:64
    quote: REWRITE INVOICE-REC
    chain: INVOICE-FILE → BLINHP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  blind_spots:
  - no source for CR450R
- claim: BLINHL1 is based on BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHL1.LF:2
    quote: A R BLINHR PFILE(BLINHP)
- claim: BLINHL1 is keyed by IHDATE, IHINNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHL1.LF:3-4
    quote: A K IHDATE A K IHINNO
- claim: BLINHL1 has select or omit rules
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHL1.LF:5
    quote: A S IHGLFL COMP(EQ 'N')
- claim: BLOPNV is based on BLINHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/BLOPNV.VIEW:11
    quote: FROM BLINHP I
- claim: only BK110R, BK150B write BKPAYP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:51
    quote: write BKPAYR;
    chain: BKPAYR → BKPAYP
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:53
    quote: REWRITE PAYMENT-REC
    chain: PAYMENT-FILE → BKPAYP
  blind_spots:
  - no source for CR450R
- claim: BLINLP.ILUNIT is labelled 'Fleet unit number'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:12
    quote: A UNIT 8A TEXT('Fleet unit number')
- claim: BL200R sets BLINLP.ILUNIT from RACTLP.CLUNIT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:65
    quote: ILUNIT = CLUNIT;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    chain: BLINLR → BLINLP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:35
    quote: reade IHCTNO RACTLR;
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
- claim: BLINLP.ILRATE is labelled 'Daily rate agreed'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RACTLP.PF:9
    quote: A TEXT('Daily rate agreed')
- claim: BL200R sets BLINLP.ILRATE from RACTLP.CLRATE
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:67
    quote: ILRATE = CLRATE;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    chain: BLINLR → BLINLP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:35
    quote: reade IHCTNO RACTLR;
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
- claim: BLINLP.ILAMT is labelled 'Hire charge with waiver'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINLP.PF:13
    quote: A TEXT('Hire charge with waiver')
- claim: BL200R sets BLINLP.ILAMT from RACTLP.CLRATE
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:68
    quote: ILAMT = ILDAYS * ILRATE;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    chain: BLINLR → BLINLP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:35
    quote: reade IHCTNO RACTLR;
- claim: BL200R sets BLINLP.ILAMT from RA900S
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:68
    quote: ILAMT = ILDAYS * ILRATE;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:72
    quote: write BLINLR;
    chain: BLINLR → BLINLP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:66
    quote: 'ILDAYS = %max(1 : HireDays(CLBTDT : upTo));'
- claim: BLINHP.IHCTNO is labelled 'Rental contract number'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:6
    quote: A CTNO 7P 0 TEXT('Rental contract number')
- claim: BL200R sets BLINHP.IHCTNO from RACTHP.CHCTNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:30
    quote: exec sql fetch LIVE into :IHCTNO, :IHACNO, :depot, :waiver;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:22-26
    quote: declare LIVE cursor for select CHCTNO, CHACNO, CHDEPO, CHWAIV from RACTHP where CHSTAT in ('O', 'L')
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
- claim: BLINHP.IHNET is labelled 'Net of tax'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:11
    quote: A TEXT('Net of tax')
- claim: BL200R sets BLINHP.IHNET from RACTLP.CLRATE
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:73
    quote: IHNET += ILAMT;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:35
    quote: reade IHCTNO RACTLR;
- claim: BL200R sets BLINHP.IHNET from RA900S
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:73
    quote: IHNET += ILAMT;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:66
    quote: 'ILDAYS = %max(1 : HireDays(CLBTDT : upTo));'
- claim: BLINHP.IHTAX is labelled 'Tax'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:13
    quote: A TEXT('Tax')
- claim: BL200R sets BLINHP.IHTAX from RACTLP.CLRATE
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:80
    quote: eval(h) IHTAX = IHNET * GetTaxPct(depot) / 100;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:35
    quote: reade IHCTNO RACTLR;
- claim: BL200R sets BLINHP.IHTAX from SYDEPP.DPTAXP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:80
    quote: eval(h) IHTAX = IHNET * GetTaxPct(depot) / 100;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QRPGLESRC/RA900S.RPGLE:42
    quote: return DPTAXP;
- claim: BL200R sets BLINHP.IHTAX from RA900S
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:80
    quote: eval(h) IHTAX = IHNET * GetTaxPct(depot) / 100;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:66
    quote: 'ILDAYS = %max(1 : HireDays(CLBTDT : upTo));'
- claim: nothing sets SYDEPP.DPTAXP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/SYDEPP.PF:1
    quote: A* DEPOTS - MAINTAINED BY SY200R
  blind_spots:
  - no source for CR450R
- claim: BKPAYP.BPACNO is labelled 'Account, 0 if in suspense'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BKPAYP.PF:10
    quote: A TEXT('Account, 0 if in suspense')
- claim: BK110R sets BKPAYP.BPACNO from BLINHP.IHACNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:43
    quote: BPACNO = IHACNO;
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:51
    quote: write BKPAYR;
    chain: BKPAYR → BKPAYP
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:40
    quote: chain BPINNO BLINHR;
- claim: BL200R sets BLINHP.IHACNO from RACTHP.CHACNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:30
    quote: exec sql fetch LIVE into :IHCTNO, :IHACNO, :depot, :waiver;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:22-26
    quote: declare LIVE cursor for select CHCTNO, CHACNO, CHDEPO, CHWAIV from RACTHP where CHSTAT in ('O', 'L')
- claim: RA100R sets RACTHP.CHACNO from RA100D
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RA100D.DSPF:9
    quote: A CHACNO R B 4 24
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:71
    quote: C WRITE RACTHR
    chain: RACTHR → RACTHP
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:18
    quote: exfmt RA100A;
- claim: BLINHP.IHINNO is labelled 'Invoice number'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:8
    quote: A INNO 7P 0 TEXT('Invoice number')
- claim: BLINHP.IHINNO is packed(7,0)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:5
    quote: A IHINNO R REFFLD(INNO)
  - at: tests/sample/QDDSSRC/RAREFP.PF:8-9
    quote: A INNO 7P 0 TEXT('Invoice number') A COLHDG('Invoice')
- claim: BL200R sets BLINHP.IHINNO to 0
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:32
    quote: IHINNO = 0;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
- claim: BL200R tests BLINHP.IHINNO against 0
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:43
    quote: if IHINNO <> 0;
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:52
    quote: if IHINNO = 0;
- claim: BLINHP.IHSTAT is labelled 'U=UNPAID P=PAID W=WRITTEN OFF'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:16-17
    quote: A IHSTAT 1A TEXT('U=UNPAID P=PAID + A W=WRITTEN OFF')
- claim: BLINHP.IHSTAT is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:16-18
    quote: A IHSTAT 1A TEXT('U=UNPAID P=PAID + A W=WRITTEN OFF') A VALUES('U' 'P' 'W')
- claim: BLINHP.IHSTAT lists the values 'U', 'P', 'W'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:16-18
    quote: A IHSTAT 1A TEXT('U=UNPAID P=PAID + A W=WRITTEN OFF') A VALUES('U' 'P' 'W')
- claim: BK110R sets BLINHP.IHSTAT to 'P'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:63
    quote: IHSTAT = 'P';
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:65
    quote: update BLINHR;
    chain: BLINHR → BLINHP
- claim: BK150B sets BLINHP.IHSTAT to 'U'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:63
    quote: MOVE "U" TO IHSTAT
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:64
    quote: REWRITE INVOICE-REC
    chain: INVOICE-FILE → BLINHP
- claim: BL200R sets BLINHP.IHSTAT to 'U'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:81
    quote: IHSTAT = 'U';
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
- claim: BLWOFF sets BLINHP.IHSTAT to 'W'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:20
    quote: UPDATE BLINHP SET IHSTAT = 'W' WHERE IHINNO = P_INVOICE;
- claim: BK110R tests BLINHP.IHSTAT against 'U'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:41
    quote: if %found(BLINHP) and IHSTAT = 'U';
- claim: BLWOFF tests BLINHP.IHSTAT against 'U'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QSQLSRC/BLWOFF.SQLPRC:17
    quote: WHERE IHINNO = P_INVOICE AND IHSTAT = 'U';
- claim: BLINHP.IHGLFL is labelled 'Posted to ledger'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:20
    quote: A TEXT('Posted to ledger')
- claim: BLINHP.IHGLFL is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BLINHP.PF:19-21
    quote: A IHGLFL R REFFLD(YORN) A TEXT('Posted to ledger') A COLHDG('G/L')
  - at: tests/sample/QDDSSRC/RAREFP.PF:29-30
    quote: A YORN 1A TEXT('Y or N') A VALUES('Y' 'N')
- claim: BLINHP.IHGLFL lists the values 'Y', 'N'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:29-30
    quote: A YORN 1A TEXT('Y or N') A VALUES('Y' 'N')
- claim: BL200R sets BLINHP.IHGLFL to 'N'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:82
    quote: IHGLFL = 'N';
  - at: tests/sample/QRPGLESRC/BL200R.SQLRPGLE:83
    quote: write BLINHR;
    chain: BLINHR → BLINHP
- claim: GL300R sets BLINHP.IHGLFL to 'Y'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:35
    quote: IHGLFL = 'Y';
  - at: tests/sample/QRPGLESRC/GL300R.RPGLE:36
    quote: update BLINHR;
    chain: BLINHR → BLINHL1 → BLINHP
- claim: BKPAYP.BPSTAT is labelled 'M=MATCHED S=SUSPENSE R=RETURNED UNPAID'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BKPAYP.PF:12-13
    quote: A BPSTAT 1A TEXT('M=MATCHED S=SUSPENSE + A R=RETURNED UNPAID')
- claim: BKPAYP.BPSTAT is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BKPAYP.PF:12-14
    quote: A BPSTAT 1A TEXT('M=MATCHED S=SUSPENSE + A R=RETURNED UNPAID') A VALUES('M' 'S' 'R')
- claim: BKPAYP.BPSTAT lists the values 'M', 'S', 'R'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/BKPAYP.PF:12-14
    quote: A BPSTAT 1A TEXT('M=MATCHED S=SUSPENSE + A R=RETURNED UNPAID') A VALUES('M' 'S' 'R')
- claim: BK110R sets BKPAYP.BPSTAT to 'M'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:42
    quote: BPSTAT = 'M';
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:51
    quote: write BKPAYR;
    chain: BKPAYR → BKPAYP
- claim: BK150B sets BKPAYP.BPSTAT to 'R'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:52
    quote: MOVE "R" TO BPSTAT.
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:53
    quote: REWRITE PAYMENT-REC
    chain: PAYMENT-FILE → BKPAYP
- claim: BK110R sets BKPAYP.BPSTAT to 'S'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:47
    quote: BPSTAT = 'S';
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:51
    quote: write BKPAYR;
    chain: BKPAYR → BKPAYP
- claim: BK150B tests BKPAYP.BPSTAT against 'M'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCBLLESRC/BK150B.CBLLE:48
    quote: IF BPSTAT = "M"
- claim: BLINLP.ILINNO joins BLINHP.IHINNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:24
    quote: C IHINNO SETLL BLINLR
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:25
    quote: C IHINNO READE BLINLR 92
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:28
    quote: C IHINNO READE BLINLR 92
- claim: BLINHP.IHACNO joins RAACMP.ACACNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:67
    quote: chain IHACNO RAACMR;
  - at: tests/sample/QRPGLESRC/BL210R.RPGLE:22
    quote: C IHACNO CHAIN RAACMR 91
  - at: tests/sample/QRPGLESRC/RA105R.SQLRPGLE:34
    quote: where ACCOUNT_NUMBER = :ACACNO and INVOICE_DATE < :cutoff;
- claim: BLINHP.IHINNO joins BKSTGP.BSINNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:40
    quote: chain BPINNO BLINHR;
- claim: BKPAYP.BPBREF joins BKSTGP.BSBREF
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/BK110R.SQLRPGLE:26
    quote: setll BSBREF BKPAYR;
- claim: RAMAIN option 7 runs PAYRTN
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAINQQ.MNUCMD:8
    quote: 0007 ?PAYRTN
- claim: RAMAIN option 1 runs RA100R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/RAMAINQQ.MNUCMD:2
    quote: 0001 CALL PGM(RA100R)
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
- claim: BL200C calls BL200R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/BL200C.CLP:10
    quote: CALL PGM(BL200R)
- claim: PAYRTN calls BK150B
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY020C.CLLE:13-14
    quote: CRTCMD CMD(HIRELIB/PAYRTN) PGM(*LIBL/BK150B) + SRCFILE(HIRELIB/QCMDSRC)
- claim: SY100C calls BK100C
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY100C.CLLE:6
    quote: CALL PGM(BK100C)
- claim: BK100C calls BK110R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/BK100C.CLLE:16
    quote: CALL PGM(BK110R)
- claim: BL200C calls GL300R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/BL200C.CLP:12
    quote: CALL PGM(GL300R)
