**FREE
// A new job card takes the unit off the yard
ctl-opt dftactgrp(*no) actgrp(*caller);

dcl-f FLEQMP usage(*update) keyed;

dcl-ds buffer_t qualified template;
  event char(1) pos(31);
  newOffset int(10) pos(65);
end-ds;

dcl-ds card extname('FLWOHP') qualified based(cardPtr) end-ds;

dcl-pi *n;
  buffer likeds(buffer_t);
  bufferLen int(10);
end-pi;

cardPtr = %addr(buffer) + buffer.newOffset;
if buffer.event = '1' and card.WOSTAT = 'O';
  chain card.WOUNIT FLEQMR;
  if %found(FLEQMP);
    EQSTAT = 'W';
    update FLEQMR %fields(EQSTAT);
  endif;
endif;
return;
