      * RA100R - New rental contract
     H DFTACTGRP(*NO) ACTGRP('HIRE') BNDDIR('HIREBND')
     FRA100D    CF   E             WORKSTN
     FRACTHP    O    E           K DISK
     FRACTLP    O    E           K DISK
     FFLEQMP    UF   E           K DISK

      /COPY QCPYSRC,RA900H
      /COPY QCPYSRC,SYPGMH

     D NxtCtr          S              7P 0 DTAARA(RANXCT)
     D Today           S              8S 0
     D Reason          S              1A

      /FREE
       Today = %dec(%date() : *iso);
       dow not *in03;
         exfmt RA100A;
         if *in03;
           leave;
         endif;
         CheckCredit(CHACNO : Reason);
         select;
         when Reason = 'N';
           S1MSG = 'No such hire account';
         when Reason <> ' ';
           S1MSG = 'Refer to credit control, reason ' + Reason;
         when CHDUDT < Today;
           S1MSG = 'Due back date is in the past';
         other;
           S1MSG = *blanks;
           exsr AddHdr;
           exsr AddLines;
         endsl;
       enddo;
       *inlr = *on;

       begsr AddLines;
         CLLINE = 0;
         exfmt RA100B;
         dow not *in03 and not *in12;
           chain S2UNIT FLEQMR;
           if not %found(FLEQMP) or EQDLT = 'D' or EQSTAT <> 'A';
             unlock FLEQMP;
             S2MSG = 'Unit is not available for hire';
           else;
             CLCTNO = CHCTNO;
             CLLINE += 1;
             CLUNIT = EQUNIT;
             CLRATE = GetDayRate(EQCLAS : Today);
             CLOUDT = Today;
             CLBTDT = Today;
             CLSTAT = 'O';
             write RACTLR;
             EQSTAT = 'H';
             update FLEQMR;
             S2MSG = %trim(EQDESC) + ' is on hire';
           endif;
           exfmt RA100B;
         enddo;
       endsr;
      /END-FREE

     C     AddHdr        BEGSR
     C     *LOCK         IN        NxtCtr
     C                   Z-ADD     NxtCtr        CHCTNO
     C                   ADD       1             NxtCtr
     C                   OUT       NxtCtr
     C                   Z-ADD     Today         CHSTDT
     C                   MOVE      'O'           CHSTAT
     C                   WRITE     RACTHR
     C                   ENDSR
