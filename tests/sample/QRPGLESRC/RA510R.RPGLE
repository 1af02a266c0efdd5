**FREE
// Reprice every line on hire at the newest rate on the card
ctl-opt dftactgrp(*no) actgrp('HIRE') bnddir('HIREBND');

dcl-f RACTLP usage(*update) keyed;
dcl-f FLEQMP keyed;

/copy QCPYSRC,RA900H

dcl-pi *n;
  gain packed(11:2);
end-pi;

dcl-s oldRate like(CLRATE);

gain = 0;
read RACTLR;
dow not %eof(RACTLP);
  chain CLUNIT FLEQMR;
  if CLSTAT = 'O' and %found(FLEQMP);
    oldRate = CLRATE;
    CLRATE = GetDayRate(EQCLAS : 99991231);
    update RACTLR;
    gain += CLRATE - oldRate;
  endif;
  read RACTLR;
enddo;

*inlr = *on;
