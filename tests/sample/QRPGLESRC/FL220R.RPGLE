      * FL220R - Complete a workshop job card
     FFL220D    CF   E             WORKSTN
     FFLWOHL1   UF   E           K DISK
     FFLEQMP    UF   E           K DISK
     FGLTRNP    O    E           K DISK

     D glDr            S              6S 0 INZ(620000)
     D glCr            S              6S 0 INZ(215000)
     D glAmt           S             11P 2

     C                   EXFMT     FL220A
     C                   DOW       NOT *IN03
     C     S1UNIT        CHAIN     FLWOHR                             40
     C  N40              EXSR      Finish
     C  N03              EXFMT     FL220A
     C                   ENDDO
     C                   EVAL      *INLR = *ON

       begsr Finish;
         exfmt FL220B;
         if *in03;
           leavesr;
         endif;
         WOSTAT = 'C';
         WOCLDT = %dec(%date() : *iso);
         update FLWOHR;

         chain WOUNIT FLEQMR;
         if %found(FLEQMP);
           if WOTYPE = 'S';
             EQSVMT = EQMETR;
             EQSVDT = WOCLDT - 19000000;
           endif;
           // Back on the yard unless another card is still open
           setll WOUNIT FLWOHR;
           if not %equal(FLWOHL1);
             EQSTAT = 'A';
           endif;
           update FLEQMR;
         endif;

         GTSRC = 'WS';
         GTREF = WOUNIT;
         glAmt = WOCOST;
         exsr PostLedger;
       endsr;

      /COPY QCPYSRC,GLPOSTC
