**FREE
// Pricing routines
ctl-opt nomain;

dcl-f RARATP keyed;
dcl-f SYDEPP keyed;

/copy QCPYSRC,RA900H

// The latest rate that starts on or before the date
dcl-proc GetDayRate export;
  dcl-pi *n packed(7:2);
    class char(4) const;
    onDate zoned(8:0) const;
  end-pi;

  if not FindRate(class : onDate);
    return 0;
  endif;
  return RTDAY;
end-proc;

dcl-proc GetWeekRate export;
  dcl-pi *n packed(7:2);
    class char(4) const;
    onDate zoned(8:0) const;
  end-pi;

  if not FindRate(class : onDate);
    return 0;
  endif;
  return RTWEEK;
end-proc;

dcl-proc GetTaxPct export;
  dcl-pi *n packed(5:3);
    depot char(3) const;
  end-pi;

  chain depot SYDEPR;
  if %found(SYDEPP);
    return DPTAXP;
  endif;
  return 0;
end-proc;

// Sundays are free
dcl-proc HireDays export;
  dcl-pi *n packed(5:0);
    fromDate zoned(8:0) const;
    toDate zoned(8:0) const;
  end-pi;

  return %diff(%date(toDate : *iso) : %date(fromDate : *iso) : *days);
end-proc;

dcl-proc FindRate;
  dcl-pi *n ind;
    class char(4) const;
    onDate zoned(8:0) const;
  end-pi;

  setgt (class : onDate) RARATR;
  readpe (class) RARATR;
  return not %eof(RARATP);
end-proc;
