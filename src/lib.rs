mod dictionary;
mod limits;
mod telnet;
#[cfg(test)]
mod testing;
mod text;
