      * RA195R - Overdue returns by depot
     FRACTLJ1   IF   E           K DISK
     FQSYSPRT   O    F  132        PRINTER OFLIND(*INOF)
     D Today           S              8S 0
      *
     C                   EVAL      Today = %DEC(%DATE():*ISO)
     C                   EXCEPT    HEAD
     C                   READ      RACTLJR
     C                   DOW       NOT %EOF(RACTLJ1)
     C                   IF        CHDUDT < Today
     C   OF              EXCEPT    HEAD
     C                   SETOFF                                       OF
     C                   EXCEPT    LATE
     C                   ENDIF
     C                   READ      RACTLJR
     C                   ENDDO
     C                   EVAL      *INLR = *ON
      *
     OQSYSPRT   E            HEAD           2  2
     O                                           40 'OVERDUE RETURNS'
     O          E            LATE           1
     O                       CHDEPO               4
     O                       CHCTNO        Z     13
     O                       CLUNIT              23
     O                       EQDESC              55
     O                       CHSITE              87
     O                       CHDUDT              99 '    -  -  '
