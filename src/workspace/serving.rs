//! Which tools a server offers. The comments here are the help text.

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Serving {
    /// More sets of tools, with commas between them
    #[arg(long, value_name = "SETS", value_delimiter = ',', ignore_case = true)]
    pub tools: Vec<ToolSet>,
    /// Leave out every tool that writes
    #[arg(long)]
    pub read_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum ToolSet {
    /// Tables, columns, keys, triggers and routines
    Db,
    /// Objects, bindings, procedures, source search and a compile check
    Pgm,
    /// Queries, commands, members, compiles and spooled files on an IBM i
    Host,
    /// Queries on any ODBC source
    Odbc,
    /// Check out, compare, update and compile members on an IBM i, over SSH
    Change,
    /// Green screens: which display file a screen is, and a 5250 terminal
    Screen,
}

impl Serving {
    pub fn asked(&self) -> super::Asked {
        let [host, odbc, change] = [ToolSet::Host, ToolSet::Odbc, ToolSet::Change].map(|set| self.tools.contains(&set));
        super::Asked { host, odbc, change }
    }
}
