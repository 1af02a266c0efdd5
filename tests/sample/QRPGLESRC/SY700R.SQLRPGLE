**FREE
// Month end purge
ctl-opt dftactgrp(*no) actgrp('HIRE');

dcl-s stmt varchar(200);
dcl-s cutoff timestamp;

exec sql set option commit = *none;

cutoff = %timestamp() - %years(3);
stmt = 'DELETE FROM CONTRACT_STATUS_LOG WHERE LOGGED_AT < ?';
exec sql prepare PURGE from :stmt;
if sqlcode = 0;
  exec sql execute PURGE using :cutoff;
endif;

*inlr = *on;
