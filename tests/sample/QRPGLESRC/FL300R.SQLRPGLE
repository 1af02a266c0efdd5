      * FL300R - Raise job cards for units due their 250 hour service
     D Today           S              8S 0
     D SvcHrs          S              7P 0 INZ(500)
      *
     C/EXEC SQL
     C+ SET OPTION COMMIT = *NONE
     C/END-EXEC
     C                   EVAL      Today = %DEC(%DATE():*ISO)
     C/EXEC SQL
     C+ INSERT INTO FLWOHP (WOUNIT, WOOPDT, WOTYPE, WOSTAT)
     C+   SELECT E.EQUNIT, CAST(:Today AS NUMERIC(8, 0)), 'S', 'O'
     C+     FROM FLEQMP E
     C+    WHERE E.EQSTAT = 'A' AND E.EQDLT <> 'D'
     C+      AND E.EQMETR - E.EQSVMT >= :SvcHrs
     C/END-EXEC
     C                   EVAL      *INLR = *ON
