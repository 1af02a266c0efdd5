**FREE
// Hire billing: returned lines at once, running hires every 28 days
ctl-opt dftactgrp(*no) actgrp('HIRE') bnddir('HIREBND');

dcl-f RACTLP usage(*update) keyed;
dcl-f BLINHP usage(*output) keyed;
dcl-f BLINLP usage(*output) keyed;

/copy QCPYSRC,RA900H

dcl-c CYCLE_DAYS 28;
dcl-c WAIVER_UPLIFT 1.12;

dcl-s lastInvoice packed(7:0) dtaara('BLLSIN');
dcl-s today zoned(8:0);
dcl-s upTo zoned(8:0);
dcl-s depot char(3);
dcl-s waiver char(1);

exec sql set option commit = *none;
exec sql
  declare LIVE cursor for
    select CHCTNO, CHACNO, CHDEPO, CHWAIV
      from RACTHP
     where CHSTAT in ('O', 'L')
     order by CHCTNO;

today = %dec(%date() : *iso);
exec sql open LIVE;
exec sql fetch LIVE into :IHCTNO, :IHACNO, :depot, :waiver;
dow sqlcode = 0;
  IHINNO = 0;
  IHNET = 0;
  setll IHCTNO RACTLR;
  reade IHCTNO RACTLR;
  dow not %eof(RACTLP);
    if CLSTAT = 'R'
       or (CLSTAT = 'O' and HireDays(CLBTDT : today) >= CYCLE_DAYS);
      exsr BillLine;
    endif;
    reade IHCTNO RACTLR;
  enddo;
  if IHINNO <> 0;
    exsr BillHeader;
  endif;
  exec sql fetch LIVE into :IHCTNO, :IHACNO, :depot, :waiver;
enddo;
exec sql close LIVE;
*inlr = *on;

begsr BillLine;
  if IHINNO = 0;
    in *lock lastInvoice;
    lastInvoice += 1;
    out lastInvoice;
    IHINNO = lastInvoice;
  endif;
  upTo = today;
  if CLSTAT = 'R';
    upTo = CLINDT;
    CLSTAT = 'B';
  endif;
  ILINNO = IHINNO;
  ILLINE = CLLINE;
  ILUNIT = CLUNIT;
  ILDAYS = %max(1 : HireDays(CLBTDT : upTo));
  ILRATE = CLRATE;
  ILAMT = ILDAYS * ILRATE;
  if waiver = 'Y';
    eval(h) ILAMT = ILAMT * WAIVER_UPLIFT;
  endif;
  write BLINLR;
  IHNET += ILAMT;
  CLBTDT = upTo;
  update RACTLR;
endsr;

begsr BillHeader;
  IHDATE = today;
  eval(h) IHTAX = IHNET * GetTaxPct(depot) / 100;
  IHSTAT = 'U';
  IHGLFL = 'N';
  write BLINHR;
  exec sql
    update RAACMP set ACBAL = ACBAL + :IHNET + :IHTAX
     where ACACNO = :IHACNO;
endsr;
