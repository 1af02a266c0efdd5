-- What doctor tries its assumptions on.

create schema sysibmadm;
create view sysibmadm.env_sys_info as select '7' as os_version, '5' as os_release;

insert into qsys2.systables (table_schema, system_table_schema, table_name, system_table_name, table_type, system_table)
values ('QSYS2', 'QSYS2', 'SYSTABLES', 'SYSTABLES', 'V', 'Y');
insert into qsys2.syscolumns (table_schema, table_name, column_name, ordinal_position, data_type, length)
values ('QSYS2', 'SYSTABLES', 'TABLE_NAME', 1, 'VARCHAR', 128);
insert into cl.program_references (whlib, whpnam, whspkg) values ('QSYS2', 'QSQSQL', 'P');
