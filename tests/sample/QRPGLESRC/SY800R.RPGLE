      * SY800R - Run the programs registered for an exit point
     FSYEXTP    IF   E           K DISK
      *
     C     *ENTRY        PLIST
     C                   PARM                    POINT             8
      *
     C     POINT         SETLL     SYEXTR
     C     POINT         READE     SYEXTR                                 90
     C     *IN90         DOWEQ     *OFF
     C     XPACTV        IFEQ      'Y'
     C                   CALL      XPPGM                                91
     C                   ENDIF
     C     POINT         READE     SYEXTR                                 90
     C                   ENDDO
     C                   SETON                                        LR
