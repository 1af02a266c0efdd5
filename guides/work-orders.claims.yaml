format: 1
concept: work orders
effort: standard
tables:
- FLWOHP
programs:
- FL300R
- RA120R
- FL220R
- FL900R
- SY030C
words:
- job cards
- maintenance work orders
researched:
- FL300R
- RA120R
- FL220R
- FL900R
- SY030C
left_out:
  involved:
  - FLMENU
  - RAMAIN
  - SY100C
claims:
- claim: FL300R raises a service work order when a unit has run 500 or more hours since its last service (EQMETR minus EQSVMT), not the 250 in its comment.
  verdict: confirmed
  settled_by: model
  judged: 1e62506e15fd15f3
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:3
    quote: D SvcHrs S 7P 0 INZ(500)
    routine: 1a2d66844a7b
    step: 2
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT)
    routine: 1a2d66844a7b
    step: 8
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:14
    quote: C+ AND E.EQMETR - E.EQSVMT >= :SvcHrs
    routine: 1a2d66844a7b
    step: 12
- claim: FL300R considers only available, undeleted units (EQSTAT 'A', EQDLT not 'D'), so a unit on hire gets no service work order however many hours it has run.
  verdict: confirmed
  settled_by: model
  judged: 8c1004d40da37b5f
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:13
    quote: C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
    routine: 1a2d66844a7b
    step: 11
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:14
    quote: C+ AND E.EQMETR - E.EQSVMT >= :SvcHrs
    routine: 1a2d66844a7b
    step: 12
- claim: FL220R does not charge a damage repair's WOCOST to the contract in WOCTNO.
  verdict: confirmed
  settled_by: model
  judged: 36b4b0769cdabe3e
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:5
    quote: FGLTRNP O E K DISK
    routine: 722fe9e94750
    step: 4
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:43
    quote: GTREF = WOUNIT;
    routine: ab797a21f4c6
    step: 22
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:44
    quote: glAmt = WOCOST;
    routine: ab797a21f4c6
    step: 23
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:45
    quote: exsr PostLedger;
    routine: ab797a21f4c6
    step: 24
- claim: FL220R makes the unit available (FLEQMP.EQSTAT 'A') when its last open work order is completed, without checking whether the unit is on hire.
  verdict: confirmed
  settled_by: model
  judged: 797791a4f4abd583
  shown: surprise
  facts:
  - FL220R sets FLEQMP.EQSTAT to 'A'
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:35
    quote: setll WOUNIT FLWOHR;
    routine: ab797a21f4c6
    step: 15
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:36
    quote: if not %equal(FLWOHL1);
    routine: ab797a21f4c6
    step: 16
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:37
    quote: EQSTAT = 'A';
    routine: ab797a21f4c6
    step: 17
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:39
    quote: update FLEQMR;
    routine: ab797a21f4c6
    step: 19
- claim: SY030C removes every trigger on FLWOHP before adding back just FL900R, so any other trigger on the table is lost.
  verdict: confirmed
  settled_by: model
  judged: 14358a36f56a7340
  shown: surprise
  facts:
  - FL900R is a trigger on FLWOHP
  evidence:
  - at: tests/sample/QCLSRC/SY030C.CLLE:4
    quote: RMVPFTRG FILE(HIRELIB/FLWOHP)
    routine: cbf4ceab1001
    step: 2
  - at: tests/sample/QCLSRC/SY030C.CLLE:6
    quote: ADDPFTRG FILE(HIRELIB/FLWOHP) TRGTIME(*AFTER) +
    routine: cbf4ceab1001
    step: 4
  - at: tests/sample/QCLSRC/SY030C.CLLE:7
    quote: TRGEVENT(*INSERT) PGM(HIRELIB/FL900R) +
    routine: cbf4ceab1001
    step: 5
- claim: FL300R does not look in FLWOHP for an existing open work order, so a due unit whose EQSTAT is still 'A' gets another on each run.
  verdict: confirmed
  settled_by: model
  judged: 0abb985b4eaec105
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:12
    quote: C+ FROM FLEQMP E
    routine: 1a2d66844a7b
    step: 10
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:13
    quote: C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
    routine: 1a2d66844a7b
    step: 11
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:14
    quote: C+ AND E.EQMETR - E.EQSVMT >= :SvcHrs
    routine: 1a2d66844a7b
    step: 12
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT)
    routine: 1a2d66844a7b
    step: 8
- claim: FL220R always offers the unit's oldest open work order, with no way to choose another.
  verdict: confirmed
  settled_by: model
  judged: f5704f0e909ee57f
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:13
    quote: C S1UNIT CHAIN FLWOHR 40
    routine: 722fe9e94750
    step: 10
- claim: FL300R does not test the SQL result of its insert into FLWOHP, so it ends normally when raising work orders fails.
  verdict: confirmed
  settled_by: model
  judged: 8fa90d20bfa562af
  shown: surprise
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT)
    routine: 1a2d66844a7b
    step: 8
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:15
    quote: C/END-EXEC
    routine: 1a2d66844a7b
    step: 13
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:16
    quote: C EVAL *INLR = *ON
    routine: 1a2d66844a7b
    step: 14
- claim: These lines help to answer the question "When is a unit due a service?"
  verdict: confirmed
  settled_by: model
  judged: c2bd7b4e424869b1
  shown:
    question: When is a unit due a service?
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:3
    quote: D SvcHrs S 7P 0 INZ(500)
    routine: 1a2d66844a7b
    step: 2
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:13
    quote: C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
    routine: 1a2d66844a7b
    step: 11
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:14
    quote: C+ AND E.EQMETR - E.EQSVMT >= :SvcHrs
    routine: 1a2d66844a7b
    step: 12
- claim: These lines help to answer the question "How does damage on a return become a work order?"
  verdict: confirmed
  settled_by: model
  judged: 70c5f561643a7371
  shown:
    question: How does damage on a return become a work order?
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:33
    quote: C S2DAMG IFEQ 'Y'
    routine: 447abfc24a02
    step: 10
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:36
    quote: C MOVE 'D' WOTYPE
    routine: 447abfc24a02
    step: 13
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
- claim: These lines help to answer the question "What takes a unit out of the available fleet for a workshop job?"
  verdict: confirmed
  settled_by: model
  judged: 048c7f241bc62089
  shown:
    question: What takes a unit out of the available fleet for a workshop job?
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:20
    quote: if buffer.event = '1' and card.WOSTAT = 'O';
    routine: 932606d0df78
    step: 14
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:23
    quote: EQSTAT = 'W';
    routine: 932606d0df78
    step: 17
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:24
    quote: update FLEQMR %fields(EQSTAT);
    routine: 932606d0df78
    step: 18
- claim: These lines help to answer the question "How is a job completed, and when can the unit be hired again?"
  verdict: confirmed
  settled_by: model
  judged: e72be299353c8505
  shown:
    question: How is a job completed, and when can the unit be hired again?
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:24
    quote: WOSTAT = 'C';
    routine: ab797a21f4c6
    step: 6
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    routine: ab797a21f4c6
    step: 8
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:36
    quote: if not %equal(FLWOHL1);
    routine: ab797a21f4c6
    step: 16
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:37
    quote: EQSTAT = 'A';
    routine: ab797a21f4c6
    step: 17
- claim: These lines help to answer the question "Where does the cost of a job go?"
  verdict: confirmed
  settled_by: model
  judged: f3e29d98f371c516
  shown:
    question: Where does the cost of a job go?
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:44
    quote: glAmt = WOCOST;
    routine: ab797a21f4c6
    step: 23
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:45
    quote: exsr PostLedger;
    routine: ab797a21f4c6
    step: 24
- claim: These lines belong under the heading "Raise a service job"
  verdict: confirmed
  settled_by: model
  judged: 6cae3162035f7fad
  shown:
    heading: Raise a service job
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT)
    routine: 1a2d66844a7b
    step: 8
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:11
    quote: C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O'
    routine: 1a2d66844a7b
    step: 9
- claim: FL300R adds service work orders with WOTYPE 'S', WOSTAT 'O' and today's YYYYMMDD in WOOPDT, giving no contract number WOCTNO.
  verdict: confirmed
  settled_by: model
  judged: 469de80bd66f7be2
  shown:
    feature: Raise a service job
  facts:
  - FL300R sets FLWOHP.WOTYPE to 'S'
  - FL300R sets FLWOHP.WOSTAT to 'O'
  - FL300R sets FLWOHP.WOOPDT
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT)
    routine: 1a2d66844a7b
    step: 8
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:11
    quote: C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O'
    routine: 1a2d66844a7b
    step: 9
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:8
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: 1a2d66844a7b
    step: 6
- claim: These lines belong under the heading "Report damage on return"
  verdict: confirmed
  settled_by: model
  judged: 549daae1d58779c3
  shown:
    heading: Report damage on return
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:33
    quote: C S2DAMG IFEQ 'Y'
    routine: 447abfc24a02
    step: 10
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:36
    quote: C MOVE 'D' WOTYPE
    routine: 447abfc24a02
    step: 13
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
- claim: RA120R opens a damage work order (FLWOHP.WOTYPE 'D', WOSTAT 'O') carrying the hire's contract number in WOCTNO when a return is marked damaged.
  verdict: confirmed
  settled_by: model
  judged: de54f10089db6181
  shown:
    feature: Report damage on return
  facts:
  - RA120R inserts into FLWOHP
  - RA120R sets FLWOHP.WOTYPE to 'D'
  - RA120R sets FLWOHP.WOSTAT to 'O'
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
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:38
    quote: C MOVE 'O' WOSTAT
    routine: 447abfc24a02
    step: 15
- claim: RA120R presets the damaged answer to 'N' on each return, so just pressing Enter raises no work order.
  verdict: confirmed
  settled_by: model
  judged: c672877fc25af1ee
  shown:
    feature: Report damage on return
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:20
    quote: C MOVE 'N' S2DAMG
    routine: 447abfc24a02
    step: 2
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:21
    quote: C EXFMT RA120B
    routine: 447abfc24a02
    step: 3
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:33
    quote: C S2DAMG IFEQ 'Y'
    routine: 447abfc24a02
    step: 10
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
- claim: RA120R sets even a damaged unit to available (FLEQMP.EQSTAT 'A') before it writes the work order.
  verdict: confirmed
  settled_by: model
  judged: 966ad0b5e5819021
  shown:
    feature: Report damage on return
  facts:
  - RA120R sets FLEQMP.EQSTAT to 'A'
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:26
    quote: C MOVE 'A' EQSTAT
    routine: 447abfc24a02
    step: 8
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:27
    quote: C UPDATE FLEQMR
    routine: 447abfc24a02
    step: 9
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:33
    quote: C S2DAMG IFEQ 'Y'
    routine: 447abfc24a02
    step: 10
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
- claim: RA120R records no description of the damage in FLWOHP.WONOTE when it opens a work order.
  verdict: confirmed
  settled_by: model
  judged: bea20ae329027e3f
  shown:
    feature: Report damage on return
  facts:
  - only FL220R sets FLWOHP.WONOTE
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:5
    quote: FFLWOHP O E K DISK
    routine: aa8fd8dad8b7
    step: 4
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:34
    quote: C MOVEL EQUNIT WOUNIT
    routine: 447abfc24a02
    step: 11
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:38
    quote: C MOVE 'O' WOSTAT
    routine: 447abfc24a02
    step: 15
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
  blind_spots:
  - no source for CR450R
- claim: These lines belong under the heading "Take a unit into the workshop"
  verdict: confirmed
  settled_by: model
  judged: 11e93f089b7bdd97
  shown:
    heading: Take a unit into the workshop
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:23
    quote: EQSTAT = 'W';
    routine: 932606d0df78
    step: 17
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:24
    quote: update FLEQMR %fields(EQSTAT);
    routine: 932606d0df78
    step: 18
- claim: FL900R puts the unit in the workshop (FLEQMP.EQSTAT 'W') when an open work order (WOSTAT 'O') is inserted into FLWOHP.
  verdict: confirmed
  settled_by: model
  judged: a39349be3202d4da
  shown:
    feature: Take a unit into the workshop
  facts:
  - FL900R is a trigger on FLWOHP
  - FL900R sets FLEQMP.EQSTAT to 'W'
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:20
    quote: if buffer.event = '1' and card.WOSTAT = 'O';
    routine: 932606d0df78
    step: 14
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:21
    quote: chain card.WOUNIT FLEQMR;
    routine: 932606d0df78
    step: 15
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:23
    quote: EQSTAT = 'W';
    routine: 932606d0df78
    step: 17
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:24
    quote: update FLEQMR %fields(EQSTAT);
    routine: 932606d0df78
    step: 18
- claim: These lines belong under the heading "Complete a job"
  verdict: confirmed
  settled_by: model
  judged: 0b0da272da731573
  shown:
    heading: Complete a job
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:24
    quote: WOSTAT = 'C';
    routine: ab797a21f4c6
    step: 6
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:25
    quote: 'WOCLDT = %dec(%date() : *iso);'
    routine: ab797a21f4c6
    step: 7
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    routine: ab797a21f4c6
    step: 8
- claim: FL220R completes a work order (WOSTAT 'C', WOCLDT today as YYYYMMDD) on Enter, without requiring a cost WOCOST or a note WONOTE.
  verdict: confirmed
  settled_by: model
  judged: 61f54a1ddc1135cf
  shown:
    feature: Complete a job
  facts:
  - FL220R sets FLWOHP.WOSTAT to 'C'
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:20
    quote: exfmt FL220B;
    routine: ab797a21f4c6
    step: 2
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:24
    quote: WOSTAT = 'C';
    routine: ab797a21f4c6
    step: 6
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:25
    quote: 'WOCLDT = %dec(%date() : *iso);'
    routine: ab797a21f4c6
    step: 7
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    routine: ab797a21f4c6
    step: 8
- claim: FL220R restarts the service interval (FLEQMP.EQSVMT set to the current EQMETR) for a service work order (WOTYPE 'S') but not for a damage repair.
  verdict: confirmed
  settled_by: model
  judged: c15e14dab6246e90
  shown:
    feature: Complete a job
  facts:
  - FL220R sets FLEQMP.EQSVMT
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:30
    quote: if WOTYPE = 'S';
    routine: ab797a21f4c6
    step: 11
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:31
    quote: EQSVMT = EQMETR;
    routine: ab797a21f4c6
    step: 12
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:39
    quote: update FLEQMR;
    routine: ab797a21f4c6
    step: 19
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:33
    quote: endif;
    routine: ab797a21f4c6
    step: 14
- claim: FL220R posts a non-zero WOCOST to GLTRNP as a debit to 620000 and a credit to 215000, for service and damage alike.
  verdict: confirmed
  settled_by: model
  judged: 5bdf61b04fffe4c6
  shown:
    feature: Complete a job
  facts:
  - FL220R inserts into GLTRNP
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:7
    quote: D glDr S 6S 0 INZ(620000)
    routine: 722fe9e94750
    step: 5
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:44
    quote: glAmt = WOCOST;
    routine: ab797a21f4c6
    step: 23
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:45
    quote: exsr PostLedger;
    routine: ab797a21f4c6
    step: 24
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:8
    quote: D glCr S 6S 0 INZ(215000)
    routine: 722fe9e94750
    step: 6
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:30
    quote: if WOTYPE = 'S';
    routine: ab797a21f4c6
    step: 11
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:33
    quote: endif;
    routine: ab797a21f4c6
    step: 14
- claim: FLWOHP's key of WOUNIT and WOOPDT is not unique, so an update by unit and opening date can hit several work orders.
  verdict: confirmed
  settled_by: model
  judged: ed25aca5bddb79e7
  shown: before_sql
  facts:
  - FLWOHP is keyed by WOUNIT, WOOPDT
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:17
    quote: A K WOUNIT
    routine: 2556ef761c7f
    step: 16
  - at: tests/sample/QDDSSRC/FLWOHP.PF:18
    quote: A K WOOPDT DESCEND
    routine: 2556ef761c7f
    step: 17
  - at: tests/sample/QDDSSRC/FLWOHP.PF:2
    quote: A REF(RAREFP)
    routine: 2556ef761c7f
    step: 1
  - at: tests/sample/QDDSSRC/FLWOHP.PF:3
    quote: A R FLWOHR TEXT('Maintenance work orders')
    routine: 2556ef761c7f
    step: 2
- claim: FL900R does not test the unit's current EQSTAT, so inserting an open work order for a unit on hire overwrites its status with 'W'.
  verdict: confirmed
  settled_by: model
  judged: 5169e2f214b8115f
  shown: before_sql
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:21
    quote: chain card.WOUNIT FLEQMR;
    routine: 932606d0df78
    step: 15
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:22
    quote: if %found(FLEQMP);
    routine: 932606d0df78
    step: 16
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:23
    quote: EQSTAT = 'W';
    routine: 932606d0df78
    step: 17
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:20
    quote: if buffer.event = '1' and card.WOSTAT = 'O';
    routine: 932606d0df78
    step: 14
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:24
    quote: update FLEQMR %fields(EQSTAT);
    routine: 932606d0df78
    step: 18
- claim: FL900R acts on inserts alone, so reopening a FLWOHP work order by update does not put the unit back in the workshop.
  verdict: confirmed
  settled_by: model
  judged: 6b46e94b46bf0b45
  shown: before_sql
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:8
    quote: event char(1) pos(31);
    routine: 932606d0df78
    step: 5
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:20
    quote: if buffer.event = '1' and card.WOSTAT = 'O';
    routine: 932606d0df78
    step: 14
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:23
    quote: EQSTAT = 'W';
    routine: 932606d0df78
    step: 17
- claim: FL220R stores the last service date FLEQMP.EQSVDT as CYYMMDD (WOCLDT minus 19000000), so it cannot be compared directly with FLWOHP's YYYYMMDD dates.
  verdict: confirmed
  settled_by: model
  judged: 3fb8f5c02e5c3956
  shown: before_sql
  facts:
  - FL220R sets FLEQMP.EQSVDT
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:25
    quote: 'WOCLDT = %dec(%date() : *iso);'
    routine: ab797a21f4c6
    step: 7
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:32
    quote: EQSVDT = WOCLDT - 19000000;
    routine: ab797a21f4c6
    step: 13
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:39
    quote: update FLEQMR;
    routine: ab797a21f4c6
    step: 19
- claim: FL900R raises no error for a work order whose WOUNIT is not in FLEQMP.
  verdict: confirmed
  settled_by: model
  judged: 58f7575d89f1d81a
  shown: before_sql
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:21
    quote: chain card.WOUNIT FLEQMR;
    routine: 932606d0df78
    step: 15
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:22
    quote: if %found(FLEQMP);
    routine: 932606d0df78
    step: 16
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:25
    quote: endif;
    routine: 932606d0df78
    step: 19
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:27
    quote: return;
    routine: 932606d0df78
    step: 21
- claim: RA120R dates a damage work order (WOOPDT) with the day the program was started, as YYYYMMDD.
  verdict: confirmed
  settled_by: model
  judged: 2b863a1400574214
  shown: before_sql
  facts:
  - RA120R sets FLWOHP.WOOPDT
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:9
    quote: C EVAL Today = %DEC(%DATE():*ISO)
    routine: aa8fd8dad8b7
    step: 6
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:35
    quote: C Z-ADD Today WOOPDT
    routine: 447abfc24a02
    step: 12
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    routine: 447abfc24a02
    step: 16
- claim: FL900R is a trigger on FLWOHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY030C.CLLE:6-8
    quote: ADDPFTRG FILE(HIRELIB/FLWOHP) TRGTIME(*AFTER) + TRGEVENT(*INSERT) PGM(HIRELIB/FL900R) + RPLTRG(*YES)
- claim: FL900R updates FLEQMP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:24
    quote: update FLEQMR %fields(EQSTAT);
    chain: FLEQMR → FLEQMP
- claim: RA120R updates RACTLP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:25
    quote: C UPDATE ONHIRE
    chain: ONHIRE → RACTLL1 → RACTLP
  - at: tests/sample/QDDSSRC/RACTLL1.LF:3
    quote: A R RACTLR PFILE(RACTLP)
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
- claim: only RA120R sets RACTLP.CLINDT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:23
    quote: C Z-ADD Today CLINDT
  blind_spots:
  - no source for CR450R
- claim: nothing runs SY030C
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY030C.CLLE:1
    quote: /* Run again whenever the job card file has been recreated */
  blind_spots:
  - no source for CR450R
  - SY800R calls something that is only known at run time (tests/sample/QRPGLESRC/SY800R.RPGLE:11)
- claim: FLWOHP is labelled 'Maintenance work orders'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:3
    quote: A R FLWOHR TEXT('Maintenance work orders')
- claim: FLWOHP is keyed by WOUNIT, WOOPDT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:17-18
    quote: A K WOUNIT A K WOOPDT DESCEND
- claim: FL300R inserts into FLWOHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10-14
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT) C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O' C+ FROM FLEQMP E C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
- claim: RA120R inserts into FLWOHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
- claim: FL220R updates FLWOHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    chain: FLWOHR → FLWOHL1 → FLWOHP
  - at: tests/sample/QDDSSRC/FLWOHL1.LF:2
    quote: A R FLWOHR PFILE(FLWOHP)
- claim: only FL220R, FL300R, RA120R write FLWOHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    chain: FLWOHR → FLWOHL1 → FLWOHP
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10-14
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT) C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O' C+ FROM FLEQMP E C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
  blind_spots:
  - no source for CR450R
- claim: FLWOHL1 is based on FLWOHP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHL1.LF:2
    quote: A R FLWOHR PFILE(FLWOHP)
- claim: FLWOHL1 is keyed by WOUNIT, WOOPDT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHL1.LF:3-4
    quote: A K WOUNIT A K WOOPDT
- claim: FLWOHL1 has select or omit rules
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHL1.LF:5
    quote: A S WOSTAT COMP(EQ 'O')
- claim: FLWOHP.WOCTNO is labelled 'Contract at fault, or 0'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:10
    quote: A TEXT('Contract at fault, or 0')
- claim: RA120R sets FLWOHP.WOCTNO from RACTLP.CLCTNO
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:37
    quote: C Z-ADD CLCTNO WOCTNO
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:12
    quote: C S1UNIT CHAIN ONHIRE 40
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
- claim: RA100R writes RANXCT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA100R.RPGLE:68
    quote: C OUT NxtCtr
    chain: NXTCTR → RANXCT
- claim: FLWOHP.WOUNIT is labelled 'Fleet unit number'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/RAREFP.PF:12
    quote: A UNIT 8A TEXT('Fleet unit number')
- claim: FL300R sets FLWOHP.WOUNIT from FLEQMP.EQUNIT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10-14
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT) C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O' C+ FROM FLEQMP E C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
- claim: RA120R sets FLWOHP.WOUNIT from FLEQMP.EQUNIT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:34
    quote: C MOVEL EQUNIT WOUNIT
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:13
    quote: C N40S1UNIT CHAIN FLEQMR 40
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
- claim: FLWOHP.WOCOST is labelled 'Parts and labour cost'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:13
    quote: A WOCOST 9P 2 TEXT('Parts and labour cost')
- claim: FL220R sets FLWOHP.WOCOST from FL220D
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FL220D.DSPF:18
    quote: A WOCOST R B 9 24EDTCDE(3)
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    chain: FLWOHR → FLWOHL1 → FLWOHP
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:20
    quote: exfmt FL220B;
- claim: FLWOHP.WONOTE is labelled 'Work done'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:15
    quote: A WONOTE 40A TEXT('Work done')
- claim: FL220R sets FLWOHP.WONOTE from FL220D
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FL220D.DSPF:16
    quote: A WONOTE R B 8 24CHECK(LC)
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    chain: FLWOHR → FLWOHL1 → FLWOHP
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:20
    quote: exfmt FL220B;
- claim: FLWOHP.WOOPDT is labelled 'Opened YYYYMMDD'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:6
    quote: A TEXT('Opened YYYYMMDD')
- claim: FL300R sets FLWOHP.WOOPDT from a system value
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10-14
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT) C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O' C+ FROM FLEQMP E C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:8
    quote: C EVAL Today = %DEC(%DATE():*ISO)
- claim: RA120R sets FLWOHP.WOOPDT from a system value
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:35
    quote: C Z-ADD Today WOOPDT
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:9
    quote: C EVAL Today = %DEC(%DATE():*ISO)
- claim: FLWOHP.WOCLDT is labelled 'Completed YYYYMMDD'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:12
    quote: A TEXT('Completed YYYYMMDD')
- claim: FL220R sets FLWOHP.WOCLDT from a system value
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:25
    quote: 'WOCLDT = %dec(%date() : *iso);'
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    chain: FLWOHR → FLWOHL1 → FLWOHP
- claim: FLWOHP.WOTYPE is labelled 'S=SERVICE D=DAMAGE REPAIR'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:7
    quote: A WOTYPE 1A TEXT('S=SERVICE D=DAMAGE REPAIR')
- claim: FLWOHP.WOTYPE is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:7-8
    quote: A WOTYPE 1A TEXT('S=SERVICE D=DAMAGE REPAIR') A VALUES('S' 'D')
- claim: FLWOHP.WOTYPE lists the values 'S', 'D'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:7-8
    quote: A WOTYPE 1A TEXT('S=SERVICE D=DAMAGE REPAIR') A VALUES('S' 'D')
- claim: RA120R sets FLWOHP.WOTYPE to 'D'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:36
    quote: C MOVE 'D' WOTYPE
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
- claim: FL300R sets FLWOHP.WOTYPE to 'S'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10-14
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT) C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O' C+ FROM FLEQMP E C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
- claim: FL220R tests FLWOHP.WOTYPE against 'S'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:30
    quote: if WOTYPE = 'S';
- claim: FLWOHP.WOSTAT is labelled 'O=OPEN C=COMPLETE'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:16
    quote: A WOSTAT 1A TEXT('O=OPEN C=COMPLETE')
- claim: FLWOHP.WOSTAT is char(1)
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QDDSSRC/FLWOHP.PF:16
    quote: A WOSTAT 1A TEXT('O=OPEN C=COMPLETE')
- claim: FL220R sets FLWOHP.WOSTAT to 'C'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:24
    quote: WOSTAT = 'C';
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:26
    quote: update FLWOHR;
    chain: FLWOHR → FLWOHL1 → FLWOHP
- claim: FL300R sets FLWOHP.WOSTAT to 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL300R.SQLRPGLE:10-14
    quote: C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT) C+ SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O' C+ FROM FLEQMP E C+ WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
- claim: RA120R sets FLWOHP.WOSTAT to 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:38
    quote: C MOVE 'O' WOSTAT
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:39
    quote: C WRITE FLWOHR
    chain: FLWOHR → FLWOHP
- claim: FL900R tests FLWOHP.WOSTAT against 'O'
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:20
    quote: if buffer.event = '1' and card.WOSTAT = 'O';
- claim: FLWOHP.WOUNIT joins FLEQMP.EQUNIT
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:28
    quote: chain WOUNIT FLEQMR;
  - at: tests/sample/QRPGLESRC/FL900R.RPGLE:21
    quote: chain card.WOUNIT FLEQMR;
- claim: FLMENU option 3 runs FL300R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/FLMENU.MENUSRC:18-19
    quote: :MENUI OPTION=3 HELP=FLHELP ACTION='CMD CALL PGM(FL300R)'.Raise service job cards now
- claim: FLMENU option 2 runs FL220R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QMNUSRC/FLMENU.MENUSRC:16-17
    quote: :MENUI OPTION=2 HELP=FLHELP ACTION='CMD CALL PGM(FL220R)'.Complete workshop job
- claim: SY010C submits SY100C
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY010C.CLLE:11-14
    quote: ADDJOBSCDE JOB(HIRENIGHT) CMD(CALL PGM(HIRELIB/SY100C)) + FRQ(*WEEKLY) SCDDATE(*NONE) SCDDAY(*ALL) + SCDTIME(013000) JOBD(HIRELIB/HIREJOBD) + TEXT('Hire nightly run')
- claim: SY100C calls FL300R
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCLSRC/SY100C.CLLE:9
    quote: CALL PGM(FL300R)
- claim: RA120R updates FLEQMP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/RA120R.RPGLE:27
    quote: C UPDATE FLEQMR
    chain: FLEQMR → FLEQMP
- claim: FL220R inserts into GLTRNP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QCPYSRC/GLPOSTC.RPGLEINC:11
    quote: write GLTRNR;
    chain: GLTRNR → GLTRNP
  - at: tests/sample/QCPYSRC/GLPOSTC.RPGLEINC:14
    quote: write GLTRNR;
    chain: GLTRNR → GLTRNP
- claim: FL220R updates FLEQMP
  verdict: confirmed
  settled_by: graph
  evidence:
  - at: tests/sample/QRPGLESRC/FL220R.RPGLE:39
    quote: update FLEQMR;
    chain: FLEQMR → FLEQMP
