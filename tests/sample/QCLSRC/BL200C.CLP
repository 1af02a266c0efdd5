/* Weekly billing                                                    */
             PGM
             DCL        VAR(&POINT) TYPE(*CHAR) LEN(8) VALUE('BILLEND')

             ALCOBJ     OBJ((BLINLP *FILE *EXCLRD)) WAIT(120)
             MONMSG     MSGID(CPF1002) EXEC(SNDPGMMSG MSGID(CPF9898) +
                          MSGF(QCPFMSG) MSGDTA('Billing is already +
                          running') MSGTYPE(*ESCAPE))

             CALL       PGM(BL200R)
             CALL       PGM(RA130R)
             CALL       PGM(GL300R)
             DLCOBJ     OBJ((BLINLP *FILE *EXCLRD))

             CALL       PGM(SY800R) PARM(&POINT)

             ENDPGM
