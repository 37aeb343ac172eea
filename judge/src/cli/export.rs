#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> crate::error::Result<super::Status> {
    Err(crate::error::Error::Host("not built yet".into()))
}
#[derive(clap::Args)]
pub struct RefereeArgs {}

pub fn referee(_: RefereeArgs) -> crate::error::Result<super::Status> {
    Err(crate::error::Error::Host("not built yet".into()))
}
