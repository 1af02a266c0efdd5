      * RA120R - Off hire. Closes the contract on the last return.
     FRA120D    CF   E             WORKSTN
     FRACTLL1   UF   E           K DISK    RENAME(RACTLR:ONHIRE)
     FFLEQMP    UF   E           K DISK
     FFLWOHP    O    E           K DISK
     F*RACTHP   UF   E           K DISK
     D Today           S              8S 0
      *
     C                   EVAL      Today = %DEC(%DATE():*ISO)
     C                   EXFMT     RA120A
     C     *IN03         DOWEQ     *OFF
     C     S1UNIT        CHAIN     ONHIRE                             40
     C  N40S1UNIT        CHAIN     FLEQMR                             40
     C  N40              EXSR      CHKIN
     C  N03              EXFMT     RA120A
     C                   ENDDO
     C                   SETON                                        LR
      *
     C     CHKIN         BEGSR
     C                   MOVE      'N'           S2DAMG
     C                   EXFMT     RA120B
     C   03              LEAVESR
     C                   Z-ADD     Today         CLINDT
     C                   MOVE      'R'           CLSTAT
     C                   UPDATE    ONHIRE
     C                   MOVE      'A'           EQSTAT
     C                   UPDATE    FLEQMR
      *
     C*    CLCTNO        CHAIN     RACTHR                             41
     C* N41              MOVE      'C'           CHSTAT
     C* N41              UPDATE    RACTHR
      * Damage goes to the workshop
     C     S2DAMG        IFEQ      'Y'
     C                   MOVEL     EQUNIT        WOUNIT
     C                   Z-ADD     Today         WOOPDT
     C                   MOVE      'D'           WOTYPE
     C                   Z-ADD     CLCTNO        WOCTNO
     C                   MOVE      'O'           WOSTAT
     C                   WRITE     FLWOHR
     C                   ENDIF
     C                   ENDSR
