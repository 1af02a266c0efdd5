/* Created by SY020C */
             CMD        PROMPT('Payment returned by bank')
             PARM       KWD(BANKREF) TYPE(*CHAR) LEN(16) MIN(1) +
                          PROMPT('Bank reference')
