**FREE
// Credit check for a new hire.
// Reason: N no account, S on stop, L over limit, A in arrears
ctl-opt dftactgrp(*no) actgrp(*caller);

dcl-f RAACMP keyed;

dcl-pi *n;
  account packed(7:0) const;
  reason char(1);
end-pi;

dcl-s cutoff zoned(8:0);
dcl-s arrears packed(11:2);

exec sql set option commit = *none;

reason = ' ';
chain account RAACMR;
select;
when not %found(RAACMP) or ACDLT = 'D';
  reason = 'N';
when ACHOLD = 'Y';
  reason = 'S';
when ACBAL > ACCRLM;
  reason = 'L';
  // ACHOLD = 'Y';
  // update RAACMR;
other;
  cutoff = %dec(%date() - %days(60) : *iso);
  exec sql
    select coalesce(sum(AMOUNT_DUE), 0) into :arrears
      from OPEN_INVOICES
     where ACCOUNT_NUMBER = :ACACNO and INVOICE_DATE < :cutoff;
  if arrears > 0;
    reason = 'A';
  endif;
endsl;

*inlr = *on;
