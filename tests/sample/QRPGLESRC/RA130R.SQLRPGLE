**FREE
// Close contracts once every line has had its final invoice
ctl-opt dftactgrp(*no) actgrp('HIRE');

dcl-s today zoned(8:0);

exec sql set option commit = *none;

today = %dec(%date() : *iso);

exec sql
  update RACTHP h
     set CHSTAT = 'C', CHCLDT = :today
   where h.CHSTAT <> 'C'
     and not exists (select 1 from RACTLP l
                      where l.CLCTNO = h.CHCTNO
                        and l.CLSTAT <> 'B');

// Lines are kept now, for the utilisation figures
// exec sql delete from RACTLP where CLSTAT = 'B';

*inlr = *on;
