-- Objects, programs and their bindings, as tables, with the programs of library DEPOT.

create table cl.objects (
    objlib text, objname text, objtype text, objattribute text default '', objtext text default '',
    source_file text, source_library text, source_member text, source_timestamp timestamp,
    objowner text default 'QPGMR', objdefiner text default 'QPGMR', objcreated timestamp default '2024-02-01 09:00:00',
    objsize bigint default 65536, objlongname text, sql_object_type text,
    change_timestamp timestamp default '2024-02-01 09:00:00', last_used_timestamp timestamp, days_used_count int default 0
);

-- A name may end in *. The types are a list, with or without their asterisks.
create function qsys2.object_statistics(object_schema text, objtypelist text, object_name text default '*ALL')
returns setof cl.objects language sql as $$
    select * from cl.objects
    where (objlib = object_schema or object_schema in ('*ALL', '*ALLUSR', '*LIBL', '*USRLIBL'))
        and regexp_split_to_array(replace(objtypelist, '*', ''), '[ ,]+') && array['ALL', substr(objtype, 2)]
        and (object_name in ('*ALL', objname) or object_name like '%*' and starts_with(objname, rtrim(object_name, '*')))
$$;

create table qsys2.program_info (
    program_library text, program_name text, program_type text, object_type text, program_attribute text,
    text_description text, activation_group text, source_file_library text, source_file text, source_file_member text,
    source_file_change_timestamp timestamp, create_timestamp timestamp default '2024-02-01 09:00:00',
    program_owner text default 'QPGMR'
);
create table qsys2.bound_module_info (
    program_library text, program_name text, object_type text, bound_module_library text, bound_module text,
    module_attribute text, source_file_library text, source_file text, source_file_member text,
    source_stream_file_path text, source_change_timestamp timestamp default '2024-01-15 10:30:00',
    module_create_timestamp timestamp default '2024-02-01 09:00:00'
);
create table qsys2.bound_srvpgm_info (
    program_library text, program_name text, object_type text, bound_service_program_library text,
    bound_service_program text, bound_service_program_signature text, bound_service_program_activation text default '*IMMED'
);
create table qsys2.program_export_import_info (
    program_library text, program_name text, object_type text, symbol_name text, symbol_usage text default '*PROCEXP'
);
create table qsys2.binding_directory_info (
    binding_directory_library text, binding_directory text, entry_library text, entry text, entry_type text,
    entry_activation text default '*IMMED', entry_create_timestamp timestamp default '2024-02-01 09:00:00'
);

insert into cl.objects values
    ('DEPOT', 'STK100', '*PGM', 'RPGLE', 'Move stock'),
    ('DEPOT', 'STK900', '*PGM', 'CLP', 'Nightly stock run'),
    ('DEPOT', 'STKSRV', '*SRVPGM', 'RPGLE', 'Stock levels'),
    ('DEPOT', 'TAXSRV', '*SRVPGM', 'RPGLE', 'Tax rates'),
    ('DEPOT', 'DEPOTBND', '*BNDDIR', '', 'Service programs of the depot');
insert into qsys2.program_info values
    ('DEPOT', 'STK100', 'ILE', '*PGM', 'RPGLE', 'Move stock', 'DEPOT', null, null, null),
    ('DEPOT', 'STK900', 'OPM', '*PGM', 'CLP', 'Nightly stock run', null, 'DEPOT', 'QCLSRC', 'STK900'),
    ('DEPOT', 'STKSRV', 'ILE', '*SRVPGM', 'RPGLE', 'Stock levels', '*CALLER', null, null, null),
    ('DEPOT', 'TAXSRV', 'ILE', '*SRVPGM', 'RPGLE', 'Tax rates', '*CALLER', null, null, null);
insert into qsys2.bound_module_info values
    ('DEPOT', 'STK100', '*PGM', 'QTEMP', 'STK100', 'RPGLE', 'DEPOT', 'QRPGLESRC', 'STK100'),
    ('DEPOT', 'STKSRV', '*SRVPGM', 'DEPOT', 'STKLEVEL', 'RPGLE', 'DEPOT', 'QRPGLESRC', 'STKLEVEL'),
    ('DEPOT', 'TAXSRV', '*SRVPGM', 'DEPOT', 'TAXRATE', 'RPGLE', 'DEPOT', 'QRPGLESRC', 'TAXRATE');
insert into qsys2.bound_srvpgm_info values
    ('DEPOT', 'STK100', '*PGM', '*LIBL', 'STKSRV', 'E2E3D2'),
    ('DEPOT', 'STK100', '*PGM', 'QSYS', 'QRNXIE', 'D8D9D5');
insert into qsys2.program_export_import_info values
    ('DEPOT', 'STKSRV', '*SRVPGM', 'getStockLevel', '*PROCEXP'),
    ('DEPOT', 'STKSRV', '*SRVPGM', 'reserveStock', '*PROCEXP'),
    ('DEPOT', 'STKSRV', '*SRVPGM', 'stockCache', '*DATAEXP'),
    ('DEPOT', 'TAXSRV', '*SRVPGM', 'getTaxRate', '*PROCEXP');
insert into qsys2.binding_directory_info values ('DEPOT', 'DEPOTBND', '*LIBL', 'STKSRV', '*SRVPGM');
