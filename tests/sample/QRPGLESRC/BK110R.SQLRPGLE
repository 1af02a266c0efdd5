**FREE
// Match bank receipts to invoices
ctl-opt dftactgrp(*no) actgrp('HIRE');

dcl-f BKSTGP;
dcl-f BKPAYP usage(*input : *output) keyed;
dcl-f BLINHP usage(*update) keyed;
dcl-f RAACMP usage(*update) keyed;
dcl-f GLTRNP usage(*output) keyed;

dcl-c BANK 100000;
dcl-c DEBTORS 110000;
dcl-c SUSPENSE 199000;
dcl-c TOLERANCE 2.00;

dcl-s glDr zoned(6:0) inz(BANK);
dcl-s glCr zoned(6:0);
dcl-s glAmt packed(11:2);
dcl-s shortBy packed(11:2);

exec sql set option commit = *none;

read BKSTGR;
dow not %eof(BKSTGP);
  // The bank sometimes sends the same receipt twice
  setll BSBREF BKPAYR;
  if not %equal(BKPAYP);
    exsr Receipt;
  endif;
  read BKSTGR;
enddo;
*inlr = *on;

begsr Receipt;
  BPBREF = BSBREF;
  BPDATE = BSDATE;
  BPINNO = BSINNO;
  BPAMT = BSAMT;

  chain BPINNO BLINHR;
  if %found(BLINHP) and IHSTAT = 'U';
    BPSTAT = 'M';
    BPACNO = IHACNO;
    glCr = DEBTORS;
    exsr Settle;
  else;
    BPSTAT = 'S';
    BPACNO = 0;
    glCr = SUSPENSE;
  endif;
  write BKPAYR;

  GTSRC = 'BK';
  GTREF = BPBREF;
  glAmt = BPAMT;
  exsr PostLedger;
endsr;

begsr Settle;
  IHPAID += BPAMT;
  shortBy = IHNET + IHTAX - IHPAID;
  if shortBy <= 0;
    IHSTAT = 'P';
  endif;
  update BLINHR;

  chain IHACNO RAACMR;
  if %found(RAACMP);
    ACBAL -= BPAMT;
    ACLPDT = BPDATE;
    update RAACMR;
  endif;

  if shortBy > 0 and shortBy <= TOLERANCE;
    exec sql call WRITE_OFF_INVOICE(:IHINNO);
  endif;
endsr;

/copy QCPYSRC,GLPOSTC
