**FREE
// Post new invoices to the general ledger
ctl-opt dftactgrp(*no) actgrp('HIRE');

dcl-f BLINHL1 usage(*update) keyed;
dcl-f BLINLP keyed;
dcl-f GLTRNP usage(*output) keyed;

dcl-c DEBTORS 110000;
dcl-c TAX_PAYABLE 220000;
dcl-c HIRE_INCOME 400000;

dcl-s glDr zoned(6:0) inz(DEBTORS);
dcl-s glCr zoned(6:0);
dcl-s glAmt packed(11:2);

GTSRC = 'BL';
read BLINHR;
dow not %eof(BLINHL1);
  GTREF = %char(IHINNO);

  glCr = HIRE_INCOME;
  setll IHINNO BLINLR;
  reade IHINNO BLINLR;
  dow not %eof(BLINLP);
    glAmt = ILAMT;
    exsr PostLedger;
    reade IHINNO BLINLR;
  enddo;

  glCr = TAX_PAYABLE;
  glAmt = IHTAX;
  exsr PostLedger;

  IHGLFL = 'Y';
  update BLINHR;
  read BLINHR;
enddo;
*inlr = *on;

/copy QCPYSRC,GLPOSTC
