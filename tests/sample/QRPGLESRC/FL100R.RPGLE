**FREE
// Fleet unit maintenance
ctl-opt dftactgrp(*no) actgrp('HIRE');

dcl-f FL100D workstn;
dcl-f FLEQMP usage(*update : *delete : *output) keyed;
dcl-f SYDEPP keyed;

dcl-s isNew ind;

exfmt FL100A;
dow not *in03;
  S1MSG = *blanks;
  chain S1UNIT FLEQMR;
  isNew = not %found(FLEQMP);
  exfmt FL100B;
  setll EQDEPO SYDEPR;

  select;
  when *in03;
    leave;
  when *in23 and (isNew or EQSTAT = 'H');
    S1MSG = 'This unit cannot be disposed of';
  when *in23;
    EQDLT = 'D';
    update FLEQMR;
  when not %equal(SYDEPP);
    S1MSG = 'Unknown depot, nothing saved';
  when isNew;
    EQUNIT = S1UNIT;
    EQSTAT = 'A';
    EQBKVL = EQCOST;
    EQMETR = 0;
    EQSVMT = 0;
    EQSVDT = 0;
    EQDLT = ' ';
    write FLEQMR;
  other;
    update FLEQMR;
  endsl;

  unlock FLEQMP;
  exfmt FL100A;
enddo;

*inlr = *on;
