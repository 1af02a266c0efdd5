      * RA190R - Flag late contracts. Runs every night.
     FRACTHP    UP   E           K DISK
     D Today           S              8S 0
      *
     C                   IF        CHSTAT = 'O' AND CHDUDT < Today
     C                   EVAL      CHSTAT = 'L'
     C                   UPDATE    RACTHR
     C                   ENDIF
      *
     C     *INZSR        BEGSR
     C                   EVAL      Today = %DEC(%DATE():*ISO)
     C                   ENDSR
