      * BL210R - Print the day's invoices and mark them as printed
     FBLINHP    UF   E           K DISK
     FBLINLP    IF   E           K DISK
     FRAACMP    IF   E           K DISK
     FBL210P    O    E             PRINTER USROPN
      /COPY QCPYSRC,SYPGMH
     D Today           S              8S 0
     D Cmd             C                   'OVRPRTF FILE(BL210P) COPIES(2)'
      *
     C                   CALLP     RunCommand(Cmd:%LEN(Cmd))
     C                   OPEN      BL210P
     C                   EVAL      Today = %DEC(%DATE():*ISO)
     C                   READ(N)   BLINHR                                 90
     C     *IN90         DOWEQ     *OFF
     C     IHDATE        CASEQ     Today         PRTINV
     C                   ENDCS
     C                   READ(N)   BLINHR                                 90
     C                   ENDDO
     C                   SETON                                        LR
      *
     C     PRTINV        BEGSR
     C     IHACNO        CHAIN     RAACMR                             91
     C                   WRITE     BL210H
     C     IHINNO        SETLL     BLINLR
     C     IHINNO        READE     BLINLR                                 92
     C     *IN92         DOWEQ     *OFF
     C                   WRITE     BL210L
     C     IHINNO        READE     BLINLR                                 92
     C                   ENDDO
     C     IHNET         ADD       IHTAX         PRTOTL
     C                   WRITE     BL210T
     C*                  UPDATE    BLINHR
     C                   ENDSR
