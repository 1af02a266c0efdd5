**FREE
// Contract inquiry. Display only.
ctl-opt dftactgrp(*no) actgrp('HIRE');

dcl-f RA200D workstn sfile(RA200S : rrn);
dcl-f RACTHL1 keyed;
dcl-f RACTHP usage(*update) keyed rename(RACTHR : HDRUPD) prefix(U_);

dcl-s rrn packed(4:0);

dow not *in03;
  exsr LoadList;
  write RA200F;
  exfmt RA200C;
  if not *in03 and rrn > 0;
    exsr Options;
  endif;
enddo;
*inlr = *on;

begsr LoadList;
  *in30 = *on;
  *in31 = *off;
  write RA200C;
  *in30 = *off;
  rrn = 0;
  setll SCACNO RACTHL1;
  reade SCACNO RACTHL1;
  dow not %eof(RACTHL1);
    SFOPT = ' ';
    SFCTNO = CHCTNO;
    SFSITE = CHSITE;
    SFDUDT = CHDUDT;
    SFSTAT = CHSTAT;
    rrn += 1;
    write RA200S;
    reade SCACNO RACTHL1;
  enddo;
  *in31 = rrn > 0;
endsr;

begsr Options;
  readc RA200S;
  dow not %eof(RA200D);
    if SFOPT = '7';
      chain SFCTNO HDRUPD;
      if %found(RACTHP);
        U_CHDUDT = %dec(%date(U_CHDUDT : *iso) + %days(7) : *iso);
        update HDRUPD;
      endif;
    endif;
    readc RA200S;
  enddo;
endsr;
