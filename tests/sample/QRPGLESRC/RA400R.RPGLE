      * RA400R - Rate card maintenance
     FRA400D    CF   E             WORKSTN
     FRARATP    UF A E           K DISK
      *
     C     RATKEY        KLIST
     C                   KFLD                    RTCLAS
     C                   KFLD                    RTEFDT
      *
     C                   EXFMT     RA400A
     C     *IN03         DOWEQ     *OFF
     C     RATKEY        CHAIN     RARATR                             50
     C   50              Z-ADD     0             RTDAY
     C   50              Z-ADD     0             RTWEEK
     C                   EXFMT     RA400B
     C                   SELECT
     C     *IN03         WHENEQ    *ON
     C                   LEAVE
     C     *IN23         WHENEQ    *ON
     C  N50              DELETE    RARATR
     C     *IN50         WHENEQ    *ON
     C                   WRITE     RARATR
     C                   OTHER
     C                   UPDATE    RARATR
     C                   ENDSL
     C                   EXFMT     RA400A
     C                   ENDDO
     C                   SETON                                        LR
